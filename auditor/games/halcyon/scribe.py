"""Follows a post phrase by phrase, keeping track of whose blow, Counter or HP each figure belongs to."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from auditor.games.halcyon.events import Blow, Ending, Grant, Level, Passage, Riposte
from auditor.games.halcyon.figures import figure, is_possessive, name_before, names, numbers, rest_of_segment
from auditor.games.halcyon.steps import add_step, add_to_riposte, start_riposte
from auditor.games.halcyon.tables import CRITICAL
from auditor.games.halcyon.traits import read_traits
from auditor.reading.claims import Claim, ReadLine, ReadPost, Span
from auditor.replay.bout import Stated

_WORKING = ("plus", "bonus", "minus", "mitigation", "dealt", "total", "times")
_LARGEST_DIE = 9  # a bare figure above this is HP


class Scribe:
    def __init__(self, post: ReadPost, cats: Sequence[str], subject: str | None) -> None:
        self.passages = [Passage(post)]
        self._cats, self._subject = cats, subject
        self._target: str | None = None
        self._open: Blow | Riposte | Level | None = None  # what the next figure most likely carries on
        self._blow: Blow | None = None
        self._heading: str | None = None  # "HP", "ROLLED" or "DAMAGE", over a list of names and figures
        self._line: ReadLine | None = None
        self._named_in_line = self._struck_in_line = False

    @property
    def passage(self) -> Passage:
        return self.passages[-1]

    def turn_page(self, number: int | None, *, amends: bool = False) -> None:
        self.passages.append(Passage(self.passage.post, number, amends))
        self._open = self._blow = self._heading = self._target = None

    def begin(self, line: ReadLine) -> None:
        if self._line and self._line is not line and any(claim.kind != "heading" for claim in self._line.claims):
            carries_on = [claim.kind for claim in line.claims[:2]] in (["name", "number"], ["name", "fraction"])
            self._heading = self._heading if carries_on and len(self._line.whole.claims("name")) == 1 else None
        self._line, self._named_in_line, self._struck_in_line = line, False, False
        self._open = self._blow if isinstance(self._open, Level) else self._open
        self.passage.spans.append(line.whole)

    def read(self, claim: Claim) -> None:
        readers: dict[str, Callable[[Claim], None]] = {
            "name": self._name,
            "aim": self._aim,
            "target": self._at_target,
            "rank": self._trait,
            "ranks": self._trait,
            "die": self._die,
            "hp": self._level,
            "level": self._level,
            "counter": self._counter,
            "status": self._status,
            "win": self._ending,
            "loss": self._ending,
            "heading": self._head,
        }
        if claim.kind not in ("round", "spare_die", "lone_rank"):
            readers.get(claim.kind, self._figure)(claim)

    def _name(self, claim: Claim) -> None:
        owns_a_figure = (
            is_possessive(claim.tokens[0]) and claim.after and claim.after[0].type in ("NUMBER", "MITIGATION")
        )
        if owns_a_figure and self._struck_in_line and claim.start > claim.sentence.start + 1:
            return
        self._subject, self._target, self._named_in_line = names(claim)[0], None, True
        if isinstance(self._open, Level):
            self._open = self._blow

    def _aim(self, claim: Claim) -> None:
        self._subject, self._target = first, second = names(claim)
        self._named_in_line = True
        self.passage.pairs.append((first, second))
        self._open = self._blow = self.passage.blow_by(first) if claim.find("HITS") else None

    def _at_target(self, claim: Claim) -> None:
        if self._blow is None or claim.tokens[0].start == claim.line.tokens[0].start:
            self._name(claim)
        elif self._open is self._blow and names(claim)[0] != self._blow.cat and self._struck_in_line:
            self._blow.target = names(claim)[0]

    def _head(self, claim: Claim) -> None:
        if not self._named_in_line or claim.find("HP") and claim.after and claim.after[0].type == "COLON":
            self._heading = claim.tokens[0].type

    def _trait(self, claim: Claim) -> None:
        if self._struck_in_line:
            return
        for cat in self._spoken_of(claim):
            self.passage.events += read_traits(claim, cat)

    def _spoken_of(self, claim: Claim) -> Sequence[str]:
        """The subject, or for "both are on 19" the pair that was last named."""
        sentence = claim.sentence
        of_both = any(token.type == "BOTH" and not claim.start <= token.start < claim.end for token in sentence.tokens)
        if of_both and (claim.clause.find("BOTH") or not sentence.find("NAME")) and not name_before(claim):
            recent = [blow.cat for blow in self.passage.blows[-2:]]
            in_line = [token.meaning for token in claim.line.tokens if token.type == "NAME"]
            return recent or (list(dict.fromkeys(in_line)) if len(set(in_line)) > 1 else self._cats)
        return [self._subject] if self._subject else []

    def _die(self, claim: Claim) -> None:
        dice = next((token.dice for token in claim.tokens if token.dice), None)
        rolled = dice.roll.natural if dice and claim.find("ROLL") else next(iter(numbers(claim)), None)
        if rolled is None:
            self.passage.strays.append(Stated(0, claim, sure=False))
        elif isinstance(self._open, Riposte) and self._is_counters_die(self._open, claim):
            add_to_riposte(self._open, claim, Stated(rolled, claim))
        elif self._subject:
            blow = self._strike(*self._roller(self._subject, Stated(rolled, claim)))
            blow.sides = dice.roll.sides if dice else None
            if dice and dice.written is not None:
                blow.steps.append(Stated(dice.written, claim))

    def _roller(self, subject: str, die: Stated) -> tuple[str, Stated]:
        """In "then he rolls a 5" the cat is probably the one that has not rolled yet."""
        done = self.passage.blow_by(subject)
        others = [cat for cat in self._cats if not self.passage.blow_by(cat)]
        unnamed = not any(token.type == "NAME" and token.start < die.span.start for token in die.span.sentence.tokens)
        if done and done.steps and unnamed and len(others) == 1 and not die.span.line.whole.says("rerolling"):
            self._subject = others[0]
            return others[0], replace(die, sure=False)
        return subject, die

    def _is_counters_die(self, riposte: Riposte, claim: Claim) -> bool:
        same_line = riposte.span.line is claim.line
        if same_line and riposte.span.start >= claim.sentence.start and not name_before(claim):
            return True
        worked_out = any(other.kind in ("plus", "bonus", "minus", "mitigation") for other in rest_of_segment(claim))
        has_rolled = self.passage.blow_by(self._subject) is not None
        return same_line and not worked_out and (has_rolled or not name_before(claim))

    def _strike(self, cat: str, die: Stated) -> Blow:
        blow = self.passage.blow_by(cat)
        restated = blow and not blow.steps and (blow.die.value == die.value or not blow.die.sure)
        if blow and restated:
            blow.die = die if not blow.die.sure else blow.die
        else:
            blow = Blow(cat, die, self._target)
            self.passage.events.append(blow)
        if die.span.line.whole.says("critical"):
            blow.words.add("critical")
        self._open = self._blow = blow
        self._struck_in_line = True
        return blow

    def _figure(self, claim: Claim) -> None:
        stated = figure(claim)
        if stated is None or claim.kind == "times":
            if self._blow and self._open is self._blow:
                add_step(self._blow, claim, None)
        elif claim.kind == "blocked":
            if self._blow and self._open is self._blow and self._struck_in_line and not self._blow.damage:
                add_step(self._blow, claim, stated)
        elif (
            claim.kind == "number"
            and claim.before
            and Span(claim.line, claim.before[0].start, claim.start).says("heart")
        ):
            self._level(claim)
        elif claim.kind == "fraction" or self._leads(claim):
            self._lead(claim, stated)
        elif isinstance(self._open, Level):
            self._carry_level(self._open, claim, stated)
        elif isinstance(self._open, Riposte) and not self._resumes_blow(claim):
            add_to_riposte(self._open, claim, stated)
        elif blow := self._blow_for(claim):
            add_step(blow, claim, stated)
        elif claim.kind in ("bonus", "mitigation", "plus") and not self.passage.blows:
            self._trait(claim)
        else:
            self.passage.strays.append(stated)

    def _leads(self, claim: Claim) -> bool:
        """A bare figure that comes straight after a name, or opens a cat's roll."""
        bare = claim.kind in ("number", "result") or (claim.kind == "minus" and claim.tokens[0].type == "DASH")
        name = name_before(claim)
        if not bare or not self._subject:
            return False
        if name:
            return (
                name.meaning == self._subject
                and not claim.find("FOR")
                or self._target is not None
                and self._blow is None
            )
        if isinstance(self._open, Level | Riposte) or self.passage.blow_by(self._subject) or claim.kind != "number":
            return False
        return any(other.kind in ("plus", "bonus") for other in rest_of_segment(claim)[:1]) or (
            self._blow is None and self.passage.number is not None and claim.sentence.find("NAME") is not None
        )

    def _lead(self, claim: Claim, stated: Stated) -> None:
        rest = [other.kind for other in rest_of_segment(claim)]
        if self._heading == "DAMAGE":
            self.passage.strays.append(stated)
        elif self._subject and self._is_die(claim, stated, rest):
            sure = self._heading == "ROLLED" or any(kind in _WORKING for kind in rest)
            self._strike(self._subject, replace(stated, sure=sure))
        else:
            self._level(claim)

    def _is_die(self, claim: Claim, stated: Stated, rest: list[str]) -> bool:
        if self._heading or claim.kind == "fraction" or claim.find("TO"):
            return self._heading == "ROLLED"
        if rest[:1] in (["plus"], ["bonus"]):
            return stated.value <= _LARGEST_DIE
        earlier = self.passage.blow_by(self._subject)
        if earlier:
            return not earlier.steps and earlier.die.value == stated.value and bool(rest)
        if self._struck_in_line and self._blow and self._blow.steps and not {"dealt", "mitigation"} & set(rest):
            return False
        worked_out = any(kind in _WORKING for kind in rest)
        return stated.value <= CRITICAL + worked_out and (worked_out or self.passage.number is not None)

    def _resumes_blow(self, claim: Claim) -> bool:
        """A Counter's figures end with its line, unless the next is only more of them."""
        return isinstance(self._open, Riposte) and self._open.span.line is not claim.line and self._named_in_line

    def _blow_for(self, claim: Claim) -> Blow | None:
        blows, own = self.passage.blows, self.passage.blow_by(self._subject)
        by_pronoun = claim.clause.find("PRONOUN") is not None
        if (
            claim.kind == "taken"
            and not by_pronoun
            and (own is not self._blow or (own and own.steps) or name_before(claim))
        ):
            blow = next((blow for blow in reversed(blows) if blow.cat != self._subject), None)
            return blow if blow and (blow is self._blow or not blow.damage) else None
        if own and own is not self._blow and not own.steps and claim.kind != "mitigation" and self._named_in_line:
            if not self._struck_in_line or name_before(claim):
                self._open = self._blow = own
                self._struck_in_line = True
        chat = (
            not self._struck_in_line and claim.line.whole.find("WORD") and claim.kind in ("number", "result", "minus")
        )
        return None if chat and self._blow and self._blow.damage else self._blow

    def _level(self, claim: Claim) -> None:
        stated, blow = figure(claim), self._blow
        if stated is None:
            return
        named = self._named_in_line and not (blow and self._struck_in_line and self._subject == blow.cat)
        named = named or (name_before(claim) is not None and not claim.find("EQUALS"))
        mid_sum = blow and self._open is blow and not blow.damage and claim.text.startswith("down to")
        if blow and mid_sum and not name_before(claim) and not claim.find("HP", "SLASH"):
            add_step(blow, claim, stated)
            return
        if isinstance(self._open, Level) and self._open.figure.span.line is claim.line:
            self._open.figure = stated
            return
        cats: Sequence[str | None] = self._spoken_of(claim)
        if len(cats) < 2 and blow and not named:
            cats = [None]
        elif not cats and not self.passage.blows:
            cats = self._cats
        full = numbers(claim)[1] if claim.find("SLASH") and len(numbers(claim)) > 1 else None
        lost = stated.value < 0 and full is None and "result" not in (other.kind for other in claim.line.claims)
        for cat in cats:
            level = Level(cat, replace(stated, sure=not lost), blow, full)
            self.passage.events.append(level)
            self._open = level if len(cats) == 1 else None

    def _carry_level(self, level: Level, claim: Claim, stated: Stated) -> None:
        """In "20 - 3 = 17" and "20 > 17" the HP is the last figure."""
        if claim.kind == "result" and not claim.bracketed and not claim.find("FOR"):
            level.figure = stated
        elif claim.kind in ("bonus", "mitigation", "plus") and not self.passage.blows:
            self._trait(claim)
        elif claim.kind == "minus" and not claim.bracketed:
            level.figure = replace(level.figure, sure=False)

    def _counter(self, claim: Claim) -> None:
        same = isinstance(self._open, Riposte) and self._open.span.line is claim.line and not name_before(claim)
        if not same:
            self._open = start_riposte(claim, self._blow)
            self.passage.events.append(self._open)

    def _status(self, claim: Claim) -> None:
        status = claim.tokens[0].meaning
        if self._blow:
            self._blow.words.add(status)
        if self._subject and not claim.clause.says("spending"):
            name = name_before(claim)
            sure = (
                name is not None
                and not is_possessive(name)
                and not claim.bracketed
                and not claim.clause.find("NUMBER", "TIMES")
            )
            cat = name.meaning if name else self._subject
            self.passage.events.append(Grant(cat, status, claim, sure))

    def _ending(self, claim: Claim) -> None:
        if not claim.clause.says("negation"):
            self.passage.events += (Ending(cat, claim.kind == "win", claim) for cat in names(claim))
