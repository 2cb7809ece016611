"""Cuts a post into its parts: actions, the stat block, damage taken, effects in force, and EDIT notes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from auditor.games.fallen_grid.reading.blocks import PLAIN_BLOCK, holds_only_stats, is_damage_report, is_stat_block
from auditor.games.fallen_grid.reading.parts import Part, one_attack_each
from auditor.games.fallen_grid.reading.slots import action_starts
from auditor.games.fallen_grid.reading.whose import is_supposed
from auditor.games.fallen_grid.reading.words import depths, means
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.reading.recall import remembered
from auditor.reading.tokens import Token

_LINKS = ("COLON", "DASH", "EQUALS", "ARROW", "BAR")
_WORDS_IN_A_HEADING = 4
_USED_ALONE = ("power_up", "rapid_movement", "deflect", "suppression")


@dataclass
class Layout:
    parts: list[Part] = field(default_factory=list)
    stat_block: list[Span] = field(default_factory=list)
    taken: list[Span] = field(default_factory=list)
    effects: list[Span] = field(default_factory=list)
    notes: list[Span] = field(default_factory=list)
    remarks: list[Span] = field(default_factory=list)  # any other bookkeeping, such as a trait's text
    of_others: set[ReadLine] = field(default_factory=set)  # lines that turn out to give an opponent's stats


def lay_out(post: ReadPost, *, introduction: bool) -> Layout:
    layout = Layout()
    open_part: Part | None = None
    in_plan = False
    for line in post.lines:
        whole = line.whole
        if in_plan and line.holds("SLOT") and not line.holds("ROLL"):
            continue
        in_plan = len(whole.words) <= _WORDS_IN_A_HEADING and line.is_cue(line.plain.strip(" :*-"), "plan_heading")
        if not line.holds("ROLL") and whole.opens_with("note_head"):
            layout.notes.append(whole)
        elif line.mechanical or _starts(whole, introduction):
            for slot, sentences in _stretches(whole, introduction):
                open_part = _sort([Span(line, *edges) for edges in sentences], slot, open_part, layout)
        else:
            open_part = None
    layout.parts = [piece for part in layout.parts for piece in one_attack_each(part)]
    return layout


def take_in_gauges(layout: Layout) -> None:
    """An introduction in prose may give both in passing: "she came with 80 HP and a pool of 100"."""
    if any(means(span, "hp") for span in layout.stat_block):
        return
    lines = {span.line for span in layout.stat_block}
    for span in [span for span in layout.remarks if span.line in lines]:
        labels = {claim.meaning("STAT") for claim in span.claims("stat", "level") if not claim.amount.signed}
        if {"hp", "pool"} <= labels and not any(map(span.says, ("gain", "paying", "ability_kind"))):
            layout.remarks.remove(span)
            layout.stat_block.append(span)


def _starts(whole: Span, introduction: bool) -> list[tuple[int, str]]:
    describes = introduction or whole.opens_with("field_name")  # "Activation: Bonus Action"
    return list(action_starts(whole.line)) if not describes or whole.line.holds("ROLL") else []


@remembered
def _stretches(whole: Span, introduction: bool) -> list[tuple[str | None, list[tuple[int, int]]]]:
    """A line, cut before each action: each stretch's slot, and where its sentences start and end."""
    starts = _starts(whole, introduction)
    cuts = pairwise([0, *(start for start, _ in starts), whole.end])
    slotted = zip([None, *(slot for _, slot in starts)], (Span(whole.line, *edges) for edges in cuts), strict=True)
    return [(slot, list(_sentences(span, in_action=slot is not None))) for slot, span in slotted if span.tokens]


def _sort(sentences: list[Span], slot: str | None, open_part: Part | None, layout: Layout) -> Part | None:
    """Files a stretch of a line, and returns the action that the next line may continue."""
    part = Part(None if slot == "reactive" else slot, []) if slot else None
    for sentence in sentences:
        heads_action = part is not None and not part.spans
        home = None if heads_action else _home(sentence, layout, in_action=part is not None and not part.finished)
        if home is not None:
            home.append(sentence)
            if sentence.find("ROLL"):
                layout.parts.append(Part(None, [sentence]))
            open_part = part = None
        elif part := part or _part_for(sentence, open_part):
            if not part.spans:
                layout.parts.append(part)
            part.add(sentence)
        else:
            layout.remarks.append(sentence)
    return part or open_part


def _part_for(sentence: Span, open_part: Part | None) -> Part | None:
    if open_part and open_part.goes_on_with(sentence):
        return open_part
    return Part(None, []) if sentence.find("ROLL") or _uses_technique(sentence) else None


@remembered
def _uses_technique(sentence: Span) -> bool:
    """As in "Power Up for 10 MP", with no word of which action it takes."""
    if sentence.line.aside or not means(sentence, *_USED_ALONE) or is_supposed(sentence):
        return False
    line = sentence.line.whole
    if any(claim.meaning("STAT") in ("pool", "cost") for claim in line.claims("stat")):
        return True
    words = (token for token in sentence.tokens if token.is_word and token.type != "ME")
    first = next((token for token in words if not line.line.is_cue(token, "lead_in")), None)
    return first is not None and first.meaning in _USED_ALONE and line.find("REACTIVE") is not None


def _sentences(span: Span, *, in_action: bool) -> Iterator[tuple[int, int]]:
    """Splits at full stops, and before a cell or clause that opens another part of the post."""
    start, line = span.start, span.line
    may_head = line.may_say("taken_head") or line.may_say("effects_line") or span.find("TAKEN", "EDGE") is not None
    may_note = line.may_say("note_anywhere")
    for (token, following), depth in zip(pairwise(span.tokens), depths(span.tokens), strict=False):
        ends = token.type == "STOP"
        if token.type in ("BAR", "COMMA") and (in_action or may_head):
            rest = Span(span.line, following.start, span.end)
            stats_follow = in_action and following.meaning == "hp" and is_stat_block(rest)
            ends = stats_follow or (may_head and (_heads_taken(rest) or _heads_effects(rest)))
        if (ends and not depth) or (may_note and span.line.is_cue(following, "note_anywhere")):
            yield start, token.end
            start = token.end
    yield start, span.end


def _first_word(span: Span) -> Token | None:
    return next((token for token in span.tokens if token.is_word and token.type not in ("ME", "NAME")), None)


def _heads_taken(span: Span) -> bool:
    first = _first_word(span)
    return first is not None and (first.type == "TAKEN" or span.line.is_cue(first, "taken_head"))


def _heads_effects(span: Span) -> bool:
    first = _first_word(span)
    if first is None:
        return False
    if first.type == "EDGE":
        return not span.find("ROLL") and not means(span, "hp", "pool")
    return any(token.type in _LINKS for token in span.tokens[1:4]) and span.line.span_of(first).says("effects_line")


def _home(sentence: Span, layout: Layout, *, in_action: bool) -> list[Span] | None:
    """The list that a sentence belongs in, unless it is about an action."""
    if sentence.find("ROLL") and not (sentence.says("starting_roll") and is_stat_block(sentence)):
        return None
    heading = _heading(sentence)
    if heading == "note":
        return layout.notes
    if heading == "taken" or (not in_action and _works_out_damage(sentence, layout)):
        return layout.taken
    if heading == "effects":
        return layout.effects
    if heading == "field" and layout.parts and not layout.stat_block:
        return None  # "Effect:" and "Cost:" under an action describe that action
    beside_stats = any(earlier.line is sentence.line for earlier in layout.stat_block[-1:])
    if beside_stats and not in_action and holds_only_stats(sentence):
        return layout.stat_block
    return layout.stat_block if is_stat_block(sentence) and (not in_action or _shows_level(sentence)) else None


@remembered
def _heading(sentence: Span) -> Literal["note", "taken", "field", "effects"] | None:
    """What its first words announce."""
    if sentence.opens_with("note_head"):
        return "note"
    if _heads_taken(sentence) or is_damage_report(sentence):
        return "taken"
    if sentence.opens_with("field_name"):
        return "field"
    is_status = is_stat_block(sentence) and sentence.claims()[0].meaning("STAT") in ("hp", "bp")  # "Status: HP 40"
    return "effects" if _heads_effects(sentence) and not is_status else None


def _works_out_damage(sentence: Span, layout: Layout) -> bool:
    if len(sentence.claims("stat")) >= PLAIN_BLOCK:
        return False
    if sentence.claims("taken") and sentence.claims()[0].kind != "stat":
        return True
    same_line = any(earlier.line is sentence.line for earlier in layout.taken[-1:])
    return same_line and not _heads_effects(sentence)


def _shows_level(sentence: Span) -> bool:
    gauges = (claim for claim in sentence.claims("stat") if claim.meaning("STAT") in ("hp", "pool"))
    return any(claim.amount.out_of or claim.find("AT") for claim in gauges)
