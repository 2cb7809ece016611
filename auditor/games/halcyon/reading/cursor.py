"""How far the reading of a post has got: whom it is speaking of, and what the next figure carries on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.games.halcyon.reading.events import Blow, Level, Passage, Riposte
from auditor.games.halcyon.reading.figures import name_before
from auditor.reading.claims import Claim, ReadLine
from auditor.replay.bout import Stated

_LISTED = (["name", "number"], ["name", "fraction"])


@dataclass
class Cursor:
    passages: list[Passage]
    cats: Sequence[str]
    subject: str | None
    lines: Sequence[ReadLine]
    target: str | None = None
    current: Blow | Riposte | Level | None = None
    blow: Blow | None = None  # the latest
    heading: str | None = None  # "HP", "ROLLED" or "DAMAGE", over a list of names and figures
    early: list[Stated] = field(default_factory=list)  # damage that is given before its die
    line: ReadLine | None = None
    named_in_line: bool = False
    struck_in_line: bool = False

    @property
    def passage(self) -> Passage:
        return self.passages[-1]

    @property
    def open_blow(self) -> Blow | None:
        return self.blow if self.current is self.blow else None

    def turn_page(self, number: int | None, *, amends: bool = False) -> None:
        self.passages.append(Passage(self.passage.post, number, amends))
        self.current = self.blow = self.heading = self.target = None

    def begin(self, line: ReadLine) -> None:
        above = self.line
        if above and above is not line and any(claim.kind != "heading" for claim in above.claims):
            one_a_line = len(above.whole.claims("name")) == 1 and [claim.kind for claim in line.claims[:2]] in _LISTED
            self.heading = self.heading if one_a_line else None
        self.line, self.named_in_line, self.struck_in_line = line, False, False
        self.early.clear()
        self.leave_level()
        self.passage.spans.append(line.whole)

    def leave_level(self) -> None:
        if isinstance(self.current, Level):
            self.current = self.blow

    def leave_riposte(self, name: Claim) -> None:
        """A Counter that has its damage is over once another sentence names a cat."""
        riposte = self.current
        damage = riposte.damage if isinstance(riposte, Riposte) else None
        if damage and damage.sure and damage.span.line is name.line and damage.span.end <= name.sentence.start:
            self.current = self.blow = None

    def take_up(self, blow: Blow) -> None:
        self.current = self.blow = blow
        self.struck_in_line = True

    def spoken_of(self, claim: Claim) -> Sequence[str]:
        """The subject, or for "both are on 19" the pair that was last named."""
        sentence = claim.sentence
        says_both = any(token.type == "BOTH" and token not in claim.tokens for token in sentence.tokens)
        applies = claim.clause.find("BOTH") or not sentence.find("NAME")
        if not (says_both and applies) or name_before(claim):
            return [self.subject] if self.subject else []
        rolled = [blow.cat for blow in self.passage.blows[-2:]]
        in_line = list(dict.fromkeys(claim.line.whole.names))
        return rolled or (in_line if len(in_line) > 1 else self._group(claim) or self.cats)

    def _group(self, claim: Claim) -> list[str]:
        """Of several lines like "Apprentices, 10 HP each", each is for the cats under it, or else those above."""
        marks = [at for at, line in enumerate(self.lines) if _is_for_a_group(line, claim.kind)]
        here = self.lines.index(claim.line)
        if len(marks) < 2 or here not in marks:
            return []
        if any(line.whole.find("RANK") for line in self.lines[: marks[0]]):
            group = self.lines[max((at for at in marks if at < here), default=0) : here]
        else:
            group = self.lines[here : min((at for at in marks if at > here), default=None)]
        return list(dict.fromkeys(name for line in group for name in line.whole.names))


def _is_for_a_group(line: ReadLine, kind: str) -> bool:
    return bool(line.whole.claims(kind) and line.whole.find("BOTH") and not line.whole.find("NAME"))
