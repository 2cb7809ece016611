"""The words of one action, and how a run of words that holds several attacks is split."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.games.fallen_grid.reading.slots import BREAKS, slot_of
from auditor.games.fallen_grid.reading.words import any_says, may_be_capital, means
from auditor.reading.claims import Span
from auditor.reading.recall import remembered_together
from auditor.reading.tokens import Token


@dataclass(eq=False)
class Part:
    slot: str | None  # standard, bonus, at_will, or action where the post does not say which
    spans: list[Span]
    reactive: bool = False

    @property
    def tokens(self) -> list[Token]:
        return [token for span in self.spans for token in span.tokens]

    @property
    def has_aim(self) -> bool:
        return any(map(_is_aim, self.tokens))

    @property
    def has_damage(self) -> bool:
        return any(token.type == "ROLL" and not _is_aim(token) for token in self.tokens)

    @property
    def finished(self) -> bool:
        return self.has_damage or any_says(self.spans[:1], "unused")

    def add(self, sentence: Span) -> None:
        self.spans.append(sentence)
        self.reactive |= sentence.find("REACTIVE") is not None
        if self.slot in (None, "action"):
            named = (slot_of(token) for token in sentence.tokens if token.type == "SLOT")
            self.slot = next((slot for slot in named if slot != "action"), self.slot)

    def goes_on_with(self, sentence: Span) -> bool:
        """Whether a sentence with no action label of its own belongs to this action."""
        probe = Part(None, [sentence])
        if probe.has_aim:
            return not (self.has_aim or self.reactive or self._is_blank() or means(sentence, "flee"))
        return probe.has_damage or sentence.opens_with("field_name")

    def _is_blank(self) -> bool:
        types = [token.type for token in self.tokens]
        if "TECHNIQUE" in types:
            return False
        declined = any_says(self.spans, "unused") and "DICE" not in types
        return declined or ("WORD" not in types and types[-1:] == ["DASH"])


def _is_aim(token: Token) -> bool:
    return token.type == "ROLL" and token.dice is not None and token.dice.roll.sides == 100


def one_attack_each(part: Part) -> Iterator[Part]:
    """Splits "Hammer for <roll> <roll>, and then a Strike <roll> <roll>" where it names the second attack."""
    if not _aims_late(part.spans) or any_says(part.spans, "multi_hit"):
        yield part
        return
    current, spent = Part(part.slot, [], part.reactive), False
    for span in part.spans:
        start, named = span.start, False
        cut = span.start if current.spans else None
        # A whole sentence about something else, and then "two Strikes".
        spent |= means(span, "strike") and any(map(_describes_ability, current.spans))
        for token in span.tokens:
            if token.type == "ROLL":
                if cut is not None and spent and named and _is_aim(token):
                    current.spans += [Span(span.line, start, cut)] if cut > start else []
                    yield current
                    current, start = Part(None, []), cut
                spent, cut, named = True, None, False
            elif cut is not None:
                named |= _may_name_attack(span, token)
            elif token.type in BREAKS:
                cut = token.end
        current.spans.append(Span(span.line, start, span.end))
    yield current


@remembered_together
def _aims_late(spans: Sequence[Span]) -> bool:
    """Whether an accuracy roll follows another roll, or a sentence that may be about something else."""
    rolls = [token for span in spans for token in span.tokens if token.type == "ROLL"]
    return any(map(_is_aim, rolls if any(map(_describes_ability, spans)) else rolls[1:]))


def _describes_ability(span: Span) -> bool:
    return span.says("ability_kind") and not span.find("TECHNIQUE")


def _may_name_attack(span: Span, token: Token) -> bool:
    if token.type != "WORD":
        return token.type == "TECHNIQUE"
    ordinary = span.line.is_cue(token, "roll_word") or span.line.vocabulary.is_common(token.text)
    return may_be_capital(span, token) and not ordinary
