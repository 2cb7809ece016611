"""A simulated fight as Discord messages with one of three bots, or as forum posts."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.simulation.forum import Board

_PROFILES = (
    "{name} | {kind} | {origin}, {height}, no wins\n{listed} = {base:+}\n{pools}",
    "Name: {name}\nType: {kind}\nSpecies: {origin}\nHeight: {height}\nWins: 0\nMod: {base:+} ({listed})\n{pools}",
    "{name}, {kind}, {origin}, {height}, 0 wins. {backwards}, so {base:+}. {pools}",
)
_POOLS = ("Min {minors} / Maj {majors}", "{minors} min {majors} maj", "Minors: {minors}, Majors: {majors}")
_RESULTS = ("{0} vs {1}, ouch. {pools}", "({0} against {1}) {pools}", "that one hurts\n{pools}")
_BOTS = {
    "Avrae": (
        "!r 1d20{modifier:+} {role}",
        "@{player} :game_die:\n**{role}**: 1d20 ({die}) {spaced}\n**Total**: {total}",
    ),
    "Dice Maiden": (
        "!roll 1d20{modifier:+} ! {role}",
        "{player} Request: `[1d20{modifier:+}]` Roll: `[{die}]` Result: `{total}` Reason: `{role}`",
    ),
    "Sidekick": ("/r 1d20{modifier:+}", "@{player}: `1d20{modifier:+}` = ({die}){modifier:+} = {total}"),
}


def write(battle, rng):
    platform = rng.choice(("discord-text", "discord-json", "proboards"))
    bot = None if platform == "proboards" else rng.choice(list(_BOTS))
    board = Board(rng, [demon.account for demon in battle.demons])
    pools = {demon.account: rng.choice(_POOLS) for demon in battle.demons}
    for number, step in enumerate(battle.log):
        at, player = datetime(2024, 5, 20, 9, tzinfo=UTC) + timedelta(minutes=2 * number), step.who.account
        if step.kind == "roll":
            _roll(board, step, at, bot)
            continue
        shown = pools[player].format(**step.facts)
        if step.kind == "profile":
            board.post(player, at, _profile(rng, step.who, shown), step.fault)
        else:
            body = rng.choice(_RESULTS).format(*step.facts["totals"], pools=shown)
            board.post(player, at, body, step.fault, turn=True)
    return replace(board.fixture("#alley", platform, "helluva"), dice_bots=(bot,) if bot else ())


def _profile(rng, demon, pools):
    text = rng.choice(_PROFILES).format(
        name=demon.name,
        kind="Casual" if demon.casual else "PvP",
        origin=demon.origin,
        height=f"{demon.feet}'{rng.randint(0, 11)}",
        listed=", ".join(f"{trait} {worth:+}" for trait, worth in demon.traits.items()),
        backwards=", ".join(f"{worth:+} {trait}" for trait, worth in demon.traits.items()),
        base=demon.base,
        pools=pools,
    )
    return f"{text}\nRaging for +2, so rolling at {demon.modifier:+}" if demon.rage else text


def _roll(board, step, at, bot):
    player, modifier = step.who.account, step.facts["modifier"]
    if bot is None:
        tag = "{role}: [roll=1d20{modifier:+}]{die}[/roll]".format(**step.facts)
        story = board.voices[player].story(step.who.name.split()[0], "the other one")
        board.post(player, at, f"{story}\n{tag}", step.fault, turn=True)
        return
    spaced = f"{'-' if modifier < 0 else '+'} {abs(modifier)}"
    figures = {**step.facts, "player": player, "spaced": spaced, "total": step.facts["die"] + modifier}
    command, answer = (text.format(**figures) for text in _BOTS[bot])
    board.post(player, at, command, step.fault)
    board.post(bot, at + timedelta(seconds=1), answer, turn=True)
