"""How a fight ends, and whether anyone fights on after it."""

from dataclasses import replace

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.escapes import escaped
from auditor.games.helluva.state import Combatant, Fight, Round
from auditor.games.helluva.tables import POOL_NAMES, RESPAWN_SIDES
from auditor.games.helluva.terms import Use
from auditor.games.helluva.throws import Throw
from auditor.results import Fighter, Origin, Stakes, Stat, Verdict


def respawn_roll(fight: Fight, fighter: Combatant) -> Throw | None:
    thrown = (throw for played in fight.rounds[-1:] for throw in fight.throws_in(played.window))
    rolls = (one for one in thrown if one.account == fighter.account and one.roll.dice == f"1d{RESPAWN_SIDES}")
    return next((one for one in rolls if one.says("respawn") or 0 in fighter.last), None)


def _is_empty(fight: Fight, fighter: Combatant) -> bool:
    return fighter.last == [0, 0] if fight.bout.pinned(open_point.DEFEAT) == "both" else 0 in fighter.last


def check_fighting_on(fight: Fight, played: Round) -> None:
    """Before the round's own injuries. One empty pool ends a fight only if staff or the players say so."""
    if (before := fight.previous(played)) is None:
        return
    for post, span in fight.affirming(before.window, "spares"):
        if span.line.aside and post.number < played.throws[0].post.number:
            message = f"The fight goes on after post {post.number} spares the opponent."
            fight.report_roll(played.throws[0], "HH-17", message, sure=False)
            return
    for throw in played.throws:
        fighter = fight.fighters[throw.account]
        if not _is_empty(fight, fighter):
            continue
        called_out = any(
            fight.author(post) is fighter and post.claims("pool", "pools")
            for post, _ in fight.affirming(before.window, "out")
        )
        if called_out or fighter.last == [0, 0] or fight.bout.pinned(open_point.DEFEAT):
            message = f"{fighter.name} rolls again after running out of HP."
            post, once = fight.command_for(throw), (fight.posts[0], fighter.account)
            fight.docket.report(post, Verdict.QUESTION, "HH-15", message, throw.spans, once=once)


def _losers(fight: Fight) -> list[Combatant]:
    fallen = [one for one in fight.fighters.values() if _is_empty(fight, one) or respawn_roll(fight, one)]
    if fallen or not fight.rounds or len(fight.fighters) != 2:
        return fallen
    last = fight.rounds[-1]
    return escaped(fight, last) or _left_by_choice(fight, last) or _called_out(fight, last)


def _left_by_choice(fight: Fight, last: Round) -> list[Combatant]:
    for cue in ("spares", "yields", "flight"):
        for post, span in fight.affirming(last.window, cue):
            author = fight.fighters[post.post.account]
            named = (fight.named(span.before[0].meaning) if span.before else None) or author
            loser = fight.rival(named) if cue == "spares" else named
            if loser and not (cue == "flight" and (last.escapee or span.clause.find("YOU"))):
                return [loser]
    return []


def _called_out(fight: Fight, last: Round) -> list[Combatant]:
    """With no last tally: someone is said to be out, and the rounds can have emptied only one fighter's pool."""
    if not any(fight.affirming(last.window, "out")):
        return []
    emptied = [
        fighter
        for fighter in fight.fighters.values()
        if any(
            left is not None and loss[pool] >= left for loss in fighter.lost for pool, left in enumerate(fighter.last)
        )
    ]
    return emptied if len(emptied) == 1 else []


def _stakes(winners: list[Combatant], losers: list[Combatant]) -> Stakes:
    def corrected_out(fighter: Combatant) -> bool:
        return any(
            left is not None and left - spared <= 0
            for left, spared in zip(fighter.last, fighter.spared_by_slips, strict=True)
        )

    if not winners:
        return Stakes.UNDECIDED
    if any(map(corrected_out, winners)):
        return Stakes.UNKNOWN
    return (
        Stakes.FIGHT_GOES_ON if any(0 in one.last and not corrected_out(one) for one in losers) else Stakes.SAME_WINNER
    )


def _stats(fighter: Combatant) -> list[Stat]:
    profile = fighter.profile
    shown = {
        "Type": {"pvp": "PvP", "casual": "Casual"}.get(fighter.kind or ""),
        **{f"Starting {POOL_NAMES[pool]}": level.value for pool, (_, level) in sorted(profile.pools.items())},
        "Modifier": next((f"{figure:+}" for figure in profile.figures(Use.TOTAL)), None),
    }
    return [Stat(name, str(value), Origin.DECLARED) for name, value in shown.items() if value is not None]


def _result(fighter: Combatant, *, lost: bool) -> Fighter:
    pools = [f"{name} {left}" for name, left in zip(POOL_NAMES, fighter.last, strict=True) if left is not None]
    fate = {"pvp": "dead", "casual": "incapacitated"}.get(fighter.kind or "", "out")
    condition = [*pools, fate] if lost and 0 in fighter.last else pools
    return replace(fighter.life.result(_stats(fighter)), condition=", ".join(condition) or None)


def close(fight: Fight) -> None:
    losers = _losers(fight)
    standing = [one for one in fight.fighters.values() if one not in losers]
    winners = standing if losers and len(standing) == 1 else []
    stakes = _stakes(winners, losers)
    if stakes is Stakes.SAME_WINNER and any(played.faulted for played in fight.rounds):
        stakes = Stakes.UNKNOWN
    fighters = [_result(one, lost=one in losers) for one in fight.fighters.values()]
    won, lost = ([one.life for one in side] for side in (winners, losers))
    fight.bout.close_as(_kind(fight), fighters, won, lost, stakes, "HP")


def _kind(fight: Fight) -> str:
    if len(fight.fighters) > 2:
        return "group fight"
    return "fight" if len(fight.casual) > 1 else "Casual fight" if fight.casual[0] else "PvP fight"
