"""Whose slip it is, and under which rule, when a troll's HP does not follow from the fight."""

from dataclasses import replace

from auditor.games.hivestuck import doubts, tables
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.lookalikes import names_a_stranger
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.toll import Toll
from auditor.reading.claims import Span
from auditor.replay.bout import Ruling, Stated
from auditor.replay.readings import Slip
from auditor.results import UnknownAbility, Verdict

LATE_DEFENCE_RULE = {Mode.REGULAR: "HS-53", Mode.MINI_BOSS: "HS-85", Mode.BOSS: "HS-101"}


def report(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    """Reports an HP figure that disagrees. False when it has to be taken as written instead."""
    troll = turn.troll
    if _excuse_unknown_defence(fight, turn, ruling):
        return False
    if not troll.has_stated_hp and not troll.profile.age_is_sure:
        fight.docket.skip(turn.post, "HP was taken as written, because the troll's age is not known.", stated.span)
        return False
    # HP that moves for no reason at all suggests something that was not read.
    expected_to_move = bool(ruling.value.landed or troll.wounds) or not troll.has_stated_hp
    if late := _late_defence(turn, ruling):
        expected_to_move = turn.strength(late) >= Strength.NAMED or _is_its_reduction(late, ruling.excess)
        ruling = replace(
            ruling, slip=Slip(LATE_DEFENCE_RULE[fight.mode], f"{late} seems to be used on an earlier hit.")
        )
    troll.went_by_another_name |= names_a_stranger(turn, stated)
    sure = expected_to_move and not doubts.about_hp(fight, turn, ruling, stated)
    about_wound = ruling.slip is not None and ruling.slip.rule in ("HS-62", "HS-64")
    fight.bout.fault(
        turn.post,
        ruling,
        _rule(turn, ruling),
        f"{troll.name}'s HP",
        fight.gain(troll, ruling.excess),
        Verdict.ERROR if sure else Verdict.QUESTION,
        once=troll if about_wound else None,
    )
    return True


def report_damage_taken(fight: Fight, turn: Turn, loss: Ruling[Toll]) -> None:
    troll = turn.troll
    verdict = Verdict.QUESTION if doubts.about_damage_taken(fight, turn, loss) else Verdict.ERROR
    fight.bout.fault(turn.post, loss, troll.hits[0].rule, "damage taken", fight.gain(troll, -loss.excess), verdict)


def blame_copied_figures(fight: Fight, turn: Turn, ruling: Ruling[Toll]) -> int:
    """A wrong figure that the troll's player only copied is its writer's slip. Returns the HP that hits overtook."""
    troll, owed = turn.troll, 0
    if ruling.value.copied and troll.told:
        told = troll.told.ruling
        fight.bout.fault(troll.told.post, told, "HS-33", f"{troll.name}'s HP", fight.gain(troll, told.excess))
    for hit in ruling.value.hits:
        if misled := hit.evaded.get(troll) or hit.misleading.get(ruling.outcome.chose(("amount", hit))):
            told = misled.ruling
            verdict = Verdict.ERROR if misled.stated.sure else Verdict.QUESTION
            fight.bout.fault(misled.post, told, misled.rule, "the damage", fight.gain(troll, -told.excess), verdict)
            owed += told.excess
    return owed


def _rule(turn: Turn, ruling: Ruling[Toll]) -> str:
    result = ruling.value
    if isinstance(result.defence, Ability):
        return "HS-65" if result.defence.kind is Kind.DEFENSIVE_A else "HS-66"
    # A post that deducts just what it says it took has the hit wrong, and not the subtraction.
    said = {one.value for one in turn.figures.taken}
    subtracts_rightly = not said or turn.troll.possible_hp[0] - ruling.played in said
    only_own_hits = bool(result.hits) and not any(hit.shield for hit in result.hits)
    return result.hits[-1].rule if subtracts_rightly and only_own_hits else "HS-33"


def _late_defence(turn: Turn, ruling: Ruling[Toll]) -> Ability | None:
    """A defence in a post whose HP goes up with no hit to answer."""
    if ruling.value.landed or ruling.excess <= 0:
        return None
    named = turn.abilities(*tables.DEFENCES, at_least=Strength.HINTED)
    return next((ability for ability in named if (span := turn.span(ability)) and span.line.mechanical), None)


def _is_its_reduction(defence: Ability, amount: int) -> bool:
    reductions = [tables.DEFENSIVE_A_REDUCTION[tier] for tier in defence.tiers]
    return defence.kind is Kind.DEFENSIVE_A and amount in reductions


def _excuse_unknown_defence(fight: Fight, turn: Turn, ruling: Ruling[Toll]) -> bool:
    troll, saved = turn.troll, ruling.excess
    could_be_saved = bool(ruling.value.hits) and saved > 0 and ruling.played <= troll.possible_hp[0]
    words = _unnamed_defence(turn) if could_be_saved and not ruling.slip else None
    if words is None:
        return False
    ability = UnknownAbility(words.excerpt.words.strip(), troll.name, turn.post.post.id, f"{saved} HP")
    fight.docket.unknown_abilities.setdefault((troll.name, ability.name), ability)
    fight.docket.skip(turn.post, f"A defence that was never described is taken to save {saved} HP.", words)
    return True


def _unnamed_defence(turn: Turn) -> Span | None:
    """Words that claim a defence, from a troll none of whose known defences they name."""
    troll = turn.troll
    if turn.abilities(*tables.DEFENCES, at_least=Strength.HINTED) or troll.profile.listed_in:
        return None
    for cue in turn.post.saying("block"):
        rest = Span(cue.line, cue.start, cue.clause.end)
        for_another = rest.says("taking_for") and troll.name not in rest.names[:1]
        if not for_another and not cue.sentence.find("ABILITY", "TIER"):
            return cue.clause
    return None
