"""A simulated fight as a thread, in one of several hands."""

from datetime import UTC, datetime, timedelta

from tests.simulation.forum import Board

OVERSEER = "Bellringer"
_TERMS = (("{1} {0}", " + "), ("{0} {1}", ", "), ("{1} ({0})", " + "), ("{0}: +{1}", "\n"), ("{0} (+{1})", " | "))
_TOTALS = ("ES: {terms} = {total}", "{terms}\nTotal ES: {total}", "ES {total}\n{terms}")
_LEVELS = ("{} level {}", "{} (lv{})", "{}, Lvl. {}", "level {1} {0}")
_DICE = (
    "{}, {}, {} = {total}",
    "{}+{}+{} = {total}",
    "{}-{}-{} ({total})",
    "{total} ({}, {}, {})",
    "[{}] [{}] [{}] for {total}",
)
_ATTACKS = (
    "{who}: {dice} vs ES {score}.",
    "{who} attacks {foe} (ES {score}): {dice}.",
    "{who} rolls {dice} against {foe}'s {score},",
    "[b]{who}'s turn[/b]\nRoll: {dice}\nTarget ES: {score}\nResult:",
    "{who} swings and gets {dice} -",
)
_SUCCESSES = ("Success! Hit Roll: {hit},", "a hit. The hit roll is a {hit},", "connects. HR {hit},")
_CONTACTS = ("not fatal. Clash die {},", "no kill, then a {}:", "survives. Contact roll: {} -")
_WOUNDS = ("a wound. {foe} is down to {left}.", "wounded, ES {left}.", "contact! {foe}'s ES is now {left}.")
_SHOTS = ("{who} fires at {foe}: {roll},", "{who} shoots at {foe} and rolls a {roll},", "{who} -> {foe}: {roll},")


class Hand:
    """How one Overseer writes."""

    def __init__(self, rng):
        self.dice, self.attack, self.success, self.contact, self.wound, self.shot = (
            rng.choice(forms) for forms in (_DICE, _ATTACKS, _SUCCESSES, _CONTACTS, _WOUNDS, _SHOTS)
        )

    def write(self, turn):
        figures = {**turn.figures, "who": turn.who.name, "foe": turn.foe and turn.foe.name}
        if turn.kind == "switch":
            return "{who} switches to the {weapon}, and gives up the turn.".format(**figures)
        if turn.kind == "approach":
            return "Turns to the wall: {who} {turns}".format(**figures)
        if turn.kind == "shot":
            result = "hit. Area {area}, {part}." if "area" in figures else "miss."
            return ("Turn {turn}: {foe} {turn}/{of}\n" + f"{self.shot} {result}").format(**figures)
        figures["dice"] = self.dice.format(*figures["dice"], total=figures["total"])
        return " ".join([self.attack, *self._result(figures)]).format(**figures)

    def _result(self, figures):
        if figures["result"] == "miss":
            return ["miss."]
        if figures["result"] == "fatal":
            return [self.success, "fatal. {foe} is dead."]
        contact = self.contact.format(figures["contact"]) if "contact" in figures else "not fatal:"
        return [self.success, contact, self.wound if figures["result"] == "wound" else "the weapons clash."]


def _set_up(rng, turn):
    (term, between), level = rng.choice(_TERMS), rng.choice(_LEVELS)
    weapons = ", then ".join(level.format(*weapon) for weapon in turn.figures["weapons"])
    terms = between.join(term.format(*one) for one in turn.figures["terms"])
    score = rng.choice(_TOTALS).format(terms=terms, total=turn.figures["total"])
    return f"[b]{turn.who.name}[/b], {turn.who.race}\nWeapons: {weapons}\n{score}"


def write(battle, rng):
    board, hand = Board(rng, [one.account for one in battle.fighters]), Hand(rng)
    at = datetime(2024, 5, 1, 9, tzinfo=UTC)
    if battle.ground:
        (attacker, archer), figures = battle.fighters, battle.log[0].figures
        board.post(OVERSEER, at, f"The field before the wall is {battle.ground}.")
        board.post(attacker.account, at, f"{attacker.name}, Human, {figures['way']}. Short Bow level 1.")
        board.post(archer.account, at, f"{archer.name}, Human, on the wall. Long Bow level {figures['level']}.")
    for turn in battle.log:
        at += timedelta(minutes=40)
        if turn.kind == "set-up":
            board.post(turn.who.account, at, _set_up(rng, turn), fault=turn.fault)
            continue
        board.post(OVERSEER, at, hand.write(turn), fault=turn.fault, turn=True)
        if turn.foe and rng.random() < 0.3:
            board.play(turn.who.account, at, board.voices[turn.who.account].story(turn.who.name, turn.foe.name))
    return board.fixture("Siege" if battle.ground else "A duel", "proboards", "termina", (OVERSEER,))
