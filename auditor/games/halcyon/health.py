"""Follows each cat's HP. Where a hit or a Counter is not surely known, every figure that it allows is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from auditor.games.halcyon.reading.events import Event, Level, Passage
from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.state import Cat, Duel
from auditor.games.halcyon.talk import is_under_other_heading, may_be_misplaced, may_be_talk
from auditor.reading.claims import Span
from auditor.replay.bout import hp_gain
from auditor.replay.docket import Gain
from auditor.replay.hindsight import suspend
from auditor.results import Origin, Sum, Verdict

_LARGEST_SLIP = 10  # an unlabelled figure that is further off probably counts something else
_MOST_FIGURES = 24  # past this the HP counts as not known


@dataclass(frozen=True)
class Loss:
    cause: Event
    label: str
    amounts: tuple[int, ...]  # the likeliest first; empty when not known
    firm: bool = True


def remaining(hp: set[int], losses: Sequence[Loss]) -> set[int]:
    return {start - sum(lost) for start in hp for lost in product(*(loss.amounts for loss in losses))}


def fits(figure: int, possible: set[int]) -> bool:
    return figure in possible or (figure <= 0 and any(hp <= 0 for hp in possible))


def level_of(duel: Duel, passage: Passage, cat: Cat) -> Level | None:
    """The last word on this cat's HP. A figure with no name is the target's, until the thread shows otherwise."""
    own_side = bool(duel.unnamed_is_own)
    own = [
        level
        for level in reversed(passage.levels)
        if level.cat == cat.name or (not level.cat and level.after and (level.after.cat == cat.name) == own_side)
    ]
    closing = [level for level in own if not (level.before_roll and level.figure.value in cat.hp)]
    return next((level for level in closing if level.figure.sure), next(iter(closing), None))


def _go_back_if_misread(duel: Duel, passage: Passage, cat: Cat, level: Level | None, losses: Sequence[Loss]) -> None:
    """After a figure that did not fit, the next shows whether play went on from it."""
    if level and cat.otherwise:
        played_on = fits(level.figure.value, allowed(passage, cat, level, losses))
        went_back = fits(level.figure.value, remaining(cat.otherwise, losses))
        if cat.suspended and played_on != went_back:
            cat.suspended.decide(played_on=played_on)
        if went_back and not played_on:
            cat.hp = cat.otherwise
            cat.life.played = min(cat.hp, key=lambda hp: abs(hp - (cat.life.corrected or 0)))
        if played_on or went_back:
            cat.otherwise, cat.suspended = set(), None
    cat.otherwise = remaining(cat.otherwise, losses) if len(cat.otherwise) <= _MOST_FIGURES else set()


def learn_whose(duel: Duel, passage: Passage) -> None:
    """Settles whose the unnamed HP figures are, the first time that only one answer adds up."""
    unnamed = [
        (level.figure.value, duel.cat(level.after.cat)) for level in passage.levels if level.after and not level.cat
    ]

    def adds_up(figure: int, cat: Cat) -> bool:
        hits = [
            Loss(blow, "", tuple(one.value for one in blow.outcome)) for blow in passage.blows if blow.cat != cat.name
        ]
        return figure in remaining(cat.hp, hits[:1])

    own = all(adds_up(figure, cat) for figure, cat in unnamed)
    if duel.unnamed_is_own is None and own != all(adds_up(figure, duel.rival(cat)) for figure, cat in unnamed):
        duel.unnamed_is_own = own


def allowed(passage: Passage, cat: Cat, level: Level, losses: Sequence[Loss]) -> set[int]:
    """A figure in mid-round may leave out what is written after it."""
    place = passage.events.index(level)
    so_far = [loss for loss in losses if passage.events.index(loss.cause) < place]
    return remaining(cat.hp, losses) | remaining(cat.hp, so_far)


def settle(duel: Duel, passage: Passage, cat: Cat, losses: Sequence[Loss]) -> None:
    level, post = level_of(duel, passage, cat), passage.post
    _go_back_if_misread(duel, passage, cat, level, losses)
    expected = remaining(cat.hp, losses)
    working = Sum().plus(cat.life.played or 0, "HP", Origin.DECLARED)
    for loss in losses:
        working = working.plus(-next(iter(loss.amounts), 0), loss.label, Origin.DECLARED)
    claimed = None
    if level is None:
        cat.hp = expected
        cat.hp_firm &= all(loss.firm for loss in losses)
    elif _weigh(duel, passage, cat, level, losses, working):
        claimed = level.figure.value
        duel.docket.read(post, f"{cat.name}'s HP", level.figure.span)
    if len(cat.hp) > _MOST_FIGURES:
        cat.hp = set()
    if cat.hp and (losses or claimed is not None):
        played = min(cat.hp, key=lambda hp: abs(hp - working.total))
        at_fault = (lapse := duel.last_lapse_in(post)) and lapse.right == working.total
        if not at_fault and max(played, working.total) > 0:
            working = working.plus(played - working.total, "as posted", Origin.INFERRED)
        duel.bout.ledger.enter(post, cat.life, working, played, claimed, cat.owed)
    cat.owed = 0


def _weigh(duel: Duel, passage: Passage, cat: Cat, level: Level, losses: Sequence[Loss], working: Sum) -> bool:
    """Whether the figure was taken for this cat's HP."""
    figure, docket = level.figure.value, duel.docket
    expected, place = remaining(cat.hp, losses), passage.events.index(level)
    later = [loss for loss in losses if passage.events.index(loss.cause) > place]
    if expected and fits(figure, allowed(passage, cat, level, losses)):
        so_far = fits(figure, remaining(cat.hp, [loss for loss in losses if loss not in later]))
        cat.hp, cat.hp_firm = remaining({figure}, later if so_far else []), True
        docket.verified(passage.post)
        return True
    surely_its_own = level.figure.sure and (level.cat is not None or duel.unnamed_is_own is not None)
    if not surely_its_own:
        docket.skip(passage.post, "It is not clear whose HP this is, or whether it is HP.", level.figure.span)
        cat.hp, cat.hp_firm = expected, False
        return False
    doubt = ""
    cat.otherwise, cat.suspended = cat.otherwise | expected, None
    if expected and not passage.blows and not losses:
        docket.cannot_follow(passage.post, f"{cat.name}'s HP has changed, and no roll was read.", level.figure.span)
        for either in duel.cats:
            either.doubt()
    elif expected and cat.hp_firm and all(loss.firm for loss in losses):
        doubt = _doubt_about(duel, passage, cat, level, working.total)
        _report(duel, passage, cat, level, working, doubt)
    elif duel.rounds or losses:
        docket.skip(passage.post, f"{cat.name}'s HP could not be checked, and was taken as posted.", level.figure.span)
    cat.hp, cat.hp_firm = remaining({figure}, later) | {figure}, not doubt
    return True


def _report(duel: Duel, passage: Passage, cat: Cat, level: Level, working: Sum, doubt: str) -> None:
    figure = level.figure.value
    excess = figure - working.total
    if _mirrors(duel, passage, excess):
        return
    rule, why = "HC-14", ""
    if excess > 0 and figure > max(cat.hp) and _has_negative_hit(passage, cat):
        rule, why = "HC-13", " A hit that is more than blocked deals 0, and heals nothing."
    duel.report(
        passage.post,
        Verdict.QUESTION if doubt else Verdict.ERROR,
        rule,
        f"{cat.name}'s HP is given as {figure}, and comes to {working.total}.{why} {doubt}".strip(),
        level.figure.span,
        working=working,
        gain=hp_gain(cat.name, duel.rival(cat).name, excess),
    )
    if _may_be_another_figure(passage, cat, level, working.total):
        cat.suspended = suspend(duel.docket)


def _may_be_another_figure(passage: Passage, cat: Cat, level: Level, due: int) -> bool:
    """Such as an earlier HP, a forecast, or the HP lost."""
    start = cat.life.start or 0
    of_another_whole = level.full is not None and (level.full < start or start < level.full == level.figure.value)
    too_high = level.figure.value > max(start, level.full or 0)
    lost_in_all = level.figure.value == start - due and level.figure.span.sentence.find("TAKES", "DAMAGE") is not None
    lost = lost_in_all or (level.full is None and level.figure.value == (cat.life.played or 0) - due)
    far_off = abs(level.figure.value - due) > _LARGEST_SLIP and not level.figure.span.line.holds("HP", "SLASH")
    if not passage.blows or of_another_whole or too_high or lost or far_off:
        return True
    return may_be_talk(level) or may_be_misplaced(level, due) or is_under_other_heading(passage, level)


def _doubt_about(duel: Duel, passage: Passage, cat: Cat, level: Level, due: int) -> str:
    """Why a figure that differs may have been misread, if it may."""
    excess = abs(level.figure.value - due)
    if passage.says("other_change") or any(abs(stray.value) in (0, excess) for stray in passage.strays):
        return "Something in the post that was not understood may explain it."
    phrases = (claim for line in passage.spans for claim in line.claims("hp", "level", "fraction"))
    also_given = [one.figure.value for one in passage.levels if one.cat == cat.name and not one.before_roll]
    also_given += (numbers(claim)[0] for claim in phrases if numbers(claim) and _follows_name(claim, cat))
    span = level.figure.span
    later = (claim for claim in span.sentence.claims("number", "result") if claim.start >= span.end)
    also_given += (numbers(claim)[0] for claim in later if numbers(claim) and _follows_name(claim, cat))
    if max(due, 0) in also_given and due not in cat.hp:
        return f"The post also gives {max(due, 0)}, which may be meant."
    if duel.among_others and due <= 0 < level.figure.value:
        return "A figure of another cat's may have been taken for this one's."
    return ""


def _follows_name(claim: Span, cat: Cat) -> bool:
    return next((token.meaning for token in claim.before if token.type == "NAME"), None) == cat.name


def check_healing(duel: Duel, passage: Passage) -> None:
    """Staff may say that a hit below 0 heals where the HP cannot be followed to show it."""
    if duel.has_lapse(passage.post):
        return
    for blow in passage.blows:
        if blow.steps and blow.steps[-1].value < 0:
            sentence = blow.steps[-1].span.sentence
            if sentence.says("mending") and not sentence.says("negation"):
                healed = duel.rival(duel.cat(blow.cat)).name
                message = f"{blow.cat}'s hit seems to heal {healed}. A hit that is more than blocked deals 0."
                duel.report(passage.post, Verdict.QUESTION, "HC-13", message, sentence, gain=Gain(healed))


def _mirrors(duel: Duel, passage: Passage, excess: int) -> bool:
    """Damage charged to the wrong cat puts both figures out, and is one slip."""
    lapse = duel.last_lapse_in(passage.post)
    last = duel.docket.findings[lapse.index] if lapse and lapse.right is not None else None
    return last is not None and last.rule == "HC-14" and last.gain == f"{abs(excess)} HP"


def _has_negative_hit(passage: Passage, cat: Cat) -> bool:
    return any(step.value <= 0 for blow in passage.blows if blow.cat != cat.name for step in blow.outcome)
