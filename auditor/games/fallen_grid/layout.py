"""Cuts a post into its parts: actions, the stat block, damage taken, effects in force, and EDIT notes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from auditor.games.fallen_grid.stats import is_damage_report, is_stat_block
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.reading.tokens import Token

_BREAKS = ("STOP", "BAR", "COMMA", "AND", "SLASH")
_LINKS = ("COLON", "DASH", "EQUALS", "ARROW", "BAR")
_LEAD_INS = frozenset({"as", "for", "with", "use", "using", "uses", "one", "both", "other"})
_ROLL_WORDS = frozenset({"hit", "roll", "dice", "attack", "shot", "blow", "swing"})
_OWNING = tuple(
    f"{lead} {owner} "
    for lead in ("as", "with", "for", "on", "use", "using")
    for owner in ("my", "his", "her", "their", "a")
)
_USED_ALONE = ("power_up", "rapid_movement", "deflect", "suppression")
_LETTERS = {"a": "action", "s": "standard", "b": "bonus"}


@dataclass(eq=False)
class Part:
    """The words for one action."""

    slot: str | None  # standard, bonus, at_will, or action where the post does not say which
    spans: list[Span]
    reactive: bool = False

    @property
    def tokens(self) -> list[Token]:
        return [token for span in self.spans for token in span.tokens]

    def has_die(self, *, hundred: bool) -> bool:
        return any(
            token.type == "ROLL" and token.dice and (token.dice.roll.sides == 100) is hundred for token in self.tokens
        )


@dataclass
class Layout:
    parts: list[Part] = field(default_factory=list)
    stat_block: list[Span] = field(default_factory=list)
    taken: list[Span] = field(default_factory=list)
    effects: list[Span] = field(default_factory=list)
    notes: list[Span] = field(default_factory=list)
    remarks: list[Span] = field(default_factory=list)  # any other bookkeeping, such as a trait's text


def lay_out(post: ReadPost, *, introduction: bool) -> Layout:
    layout = Layout()
    open_part: Part | None = None
    for line in post.lines:
        starts = [] if introduction and not line.whole.find("ROLL") else list(_action_starts(line))
        if _is_note(line.whole) and not line.whole.find("ROLL"):
            layout.notes.append(line.whole)
        elif not line.mechanical and not starts:
            open_part = None
        else:
            cuts = [0, *(start for start, _ in starts), len(line.plain)]
            slots = [None, *(slot for _, slot in starts)]
            for (start, end), slot in zip(pairwise(cuts), slots, strict=True):
                if Span(line, start, end).tokens:
                    open_part = _sort(Span(line, start, end), slot, open_part, layout)
    layout.parts = [piece for part in layout.parts for piece in _one_attack_each(part)]
    return layout


def _one_attack_each(part: Part) -> Iterator[Part]:
    """Splits "Hammer for <roll> <roll>, and then a Strike <roll> <roll>" where it names the second attack."""
    current, rolled = Part(part.slot, [], part.reactive), False
    for span in part.spans:
        start, cut = span.start, span.start if current.spans else None
        named = False
        # A whole sentence about something else, and then "two Strikes".
        rolled |= (
            bool(current.spans)
            and any(token.meaning == "strike" for token in span.tokens)
            and any(one.says("ability_kind") and not one.find("TECHNIQUE") for one in current.spans)
        )
        for token in span.tokens:
            if token.type == "ROLL" and token.dice:
                if (
                    token.dice.roll.sides == 100
                    and rolled
                    and named
                    and cut is not None
                    and not any(one.says("multi_hit") for one in part.spans)
                ):
                    current.spans += [Span(span.line, start, cut)] * (cut > start)
                    yield current
                    current, start = Part(None, []), cut
                rolled, cut, named = True, None, False
            elif token.type in _BREAKS and cut is None:
                cut = token.end
            elif cut is not None:
                capital = (
                    token.type == "WORD"
                    and span.line.source.text[token.start].isupper()
                    and token.text not in _ROLL_WORDS
                )
                named |= token.type == "TECHNIQUE" or (capital and not span.line.vocabulary.is_common(token.text))
        current.spans.append(Span(span.line, start, span.end))
    yield current


def _is_note(span: Span) -> bool:
    return span.words[:1] in (["edit"], ["eta"], ["correction"], ["edited"])


def _action_starts(line: ReadLine) -> Iterator[tuple[int, str]]:
    """Where each action begins: at "SA1" or "Bonus:", or with the sentence that says "as my bonus action"."""
    depth, border, has_content, last = 0, 0, False, -1
    wrapped = bool(line.tokens) and line.tokens[0].type == "LP"
    letter = line.plain.lstrip(" -*>•[(")[:1]
    if letter in _LETTERS and _letter_opens(line):
        last = 0
        yield 0, _LETTERS[letter]
    for before, token in zip([None, *line.tokens], line.tokens, strict=False):
        depth = max(0, depth + (token.type == "LP") - (token.type == "RP"))
        if token.type in ("SLOT", "REACTIVE") and depth <= wrapped:
            opens = not has_content and (border > last or before is None or before.type in _BREAKS)
            here = Span(line, token.start, token.end)
            owned = line.plain[: token.start].endswith(_OWNING) and here.sentence.find("TECHNIQUE", "ROLL") is not None
            spelled = token.meaning.endswith("_action") or (
                owned
                and token.type == "SLOT"
                and not _is_note(line.whole)
                and not here.sentence.says("converting")
                and not here.sentence.find("TAKES")
            )
            slot = token.meaning.removesuffix("_action") if token.type == "SLOT" else "reactive"
            after = Span(line, token.start, token.end).after[:1]
            mere_word = token.meaning == "bonus" and after and after[0].type in ("STAT", "ACCURACY", "FROM")
            refines = (
                last >= 0
                and "reactive" in (slot, Span(line, last, token.start).meaning("REACTIVE"))
                and before is not None
                and before.type not in ("STOP",)
                and not Span(line, last, token.start).find("ROLL")
                and (slot == "reactive" or not Span(line, last, token.start).find("SLOT"))
            )
            if (opens or spelled) and not mere_word and not refines and border > last:
                last = token.start if opens else border
                yield (border if opens and border == 0 else last), slot
        if token.type in _BREAKS and depth <= wrapped and (token.type in ("STOP", "BAR") or last >= 0):
            border, has_content = token.end, False
        elif token.is_word and token.type not in ("ME", "NONE") and token.text not in _LEAD_INS:
            has_content = True


def _letter_opens(line: ReadLine) -> bool:
    """As in "S: Strike" and "B1 - none"."""
    text = line.source.text.lstrip(" -*>•[(")
    numbered, rest = text[1:2] in ("1", "2", "3"), text[1:].lstrip("123")
    if text[0] in "Aa" or rest[:1].isalnum():
        return numbered and not rest[:1].isalnum()
    return (
        numbered
        or rest.lstrip()[:1] in tuple(":-=>)]|~→➤,")
        or (text[0].isupper() and rest[:1] == " " and rest[1:2].isupper() and rest[2:3].islower())
    )


def _sort(span: Span, slot: str | None, open_part: Part | None, layout: Layout) -> Part | None:
    """Files a stretch of a line, and returns the action that the next line may continue."""
    part = Part(None if slot == "reactive" else slot, []) if slot else None
    for sentence in _sentences(span, in_action=slot is not None):
        finished = (
            part is not None and bool(part.spans) and (part.has_die(hundred=False) or part.spans[0].says("unused"))
        )
        home = _home(sentence, layout, in_action=part is not None and not finished)
        if home is not None and (part is None or part.spans):
            home.append(sentence)
            layout.parts += [Part(None, [sentence])] * bool(sentence.find("ROLL"))
            open_part = part = None
        elif part or sentence.find("ROLL") or _continues(open_part, sentence) or _uses_technique(sentence):
            part = part or (open_part if _continues(open_part, sentence) else None) or Part(None, [])
            if part not in layout.parts:
                layout.parts.append(part)
            part.spans.append(sentence)
            part.reactive |= sentence.find("REACTIVE") is not None
            if part.slot in (None, "action"):
                named = (token.meaning for token in sentence.tokens if token.type == "SLOT")
                part.slot = next((name.removesuffix("_action") for name in named if name != "action"), part.slot)
        else:
            layout.remarks.append(sentence)
    return part or open_part


def _uses_technique(sentence: Span) -> bool:
    """As in "Power Up for 10 MP", with no word of which action it takes."""
    first = next(
        (token for token in sentence.tokens if token.is_word and token.text not in _LEAD_INS and token.type != "ME"),
        None,
    )
    named = next((token for token in sentence.tokens if token.meaning in _USED_ALONE), None)
    paid = any(claim.meaning("STAT") in ("pool", "cost") for claim in sentence.line.whole.claims("stat"))
    return (
        named is not None
        and not sentence.line.aside
        and (paid or named is first and sentence.line.whole.find("REACTIVE") is not None)
    )


def _sentences(span: Span, *, in_action: bool) -> Iterator[Span]:
    """Splits at full stops, and before a cell or clause that opens another part of the post."""
    start, depth = span.start, 0
    tokens = span.tokens
    for token, following in pairwise(tokens):
        depth = max(0, depth + (token.type == "LP") - (token.type == "RP"))
        rest = Span(span.line, following.start, span.end)
        heads = (
            not depth
            and token.type in ("BAR", "COMMA")
            and (
                _heads_taken(rest)
                or _heads_effects(rest)
                or (in_action and following.meaning == "hp" and is_stat_block(rest))
            )
        )
        if (
            (token.type == "STOP" and not depth)
            or heads
            or _is_note(rest)
            and following.is_word
            and following.text == "edit"
        ):
            yield Span(span.line, start, token.end)
            start = token.end
    yield Span(span.line, start, span.end)


def _first_word(span: Span) -> Token | None:
    return next((token for token in span.tokens if token.is_word and token.type not in ("ME", "NAME")), None)


def _heads_taken(span: Span) -> bool:
    first = _first_word(span)
    return first is not None and (first.type == "TAKEN" or first.text in ("took", "take"))


def _heads_effects(span: Span) -> bool:
    first = _first_word(span)
    if first is not None and first.type == "EDGE":
        return not span.find("ROLL") and not any(token.meaning in ("hp", "pool") for token in span.tokens)
    labelled = any(token.type in _LINKS for token in span.tokens[1:4])
    return first is not None and labelled and Span(span.line, first.start, first.end).says("effects_line")


def _home(sentence: Span, layout: Layout, *, in_action: bool) -> list[Span] | None:
    """The list that a sentence belongs in, unless it is about an action."""
    if sentence.find("ROLL") and not (sentence.says("starting_roll") and is_stat_block(sentence)):
        return None
    if _is_note(sentence):
        return layout.notes
    if (
        _heads_taken(sentence)
        or is_damage_report(sentence)
        or (
            not in_action
            and sentence.claims("taken")
            and not sentence.claims()[0].kind == "stat"
            and len(sentence.claims("stat")) < 3
        )
    ):
        return layout.taken
    goes_on = bool(layout.taken) and layout.taken[-1].line is sentence.line
    if goes_on and not in_action and len(sentence.claims("stat")) < 3 and not _heads_effects(sentence):
        return layout.taken
    if _heads_effects(sentence) and sentence.words[:1] != ["effect"]:
        return layout.effects
    shows_hp = any(
        claim.meaning("STAT") in ("hp", "pool") and (claim.amount.out_of or claim.find("AT"))
        for claim in sentence.claims("stat")
    )
    return (
        layout.stat_block
        if is_stat_block(sentence)
        and (not in_action or shows_hp)
        and not (sentence.words[:1] == ["cost"] and layout.parts and not layout.stat_block)
        else None
    )


def _continues(part: Part | None, sentence: Span) -> bool:
    """Whether a line with no action label of its own goes on with the action above it."""
    if part is None:
        return False
    probe = Part(None, [sentence])
    if probe.has_die(hundred=True):
        flees = any(token.meaning == "flee" for token in sentence.tokens)
        idle = (
            any(span.says("unused") for span in part.spans)
            and not any(token.type in ("TECHNIQUE", "DICE") for token in part.tokens)
            or not any(token.type in ("WORD", "TECHNIQUE") for token in part.tokens)
            and any(token.type == "DASH" for token in part.tokens[-1:])
        )
        return not (part.has_die(hundred=True) or flees or idle or part.reactive)
    return probe.has_die(hundred=False) or sentence.words[:1] in (
        ["effect"],
        ["cost"],
        ["limit"],
        ["target"],
        ["activation"],
        ["type"],
    )
