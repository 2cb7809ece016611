"""Cuts an Overseer's post into attacks and remarks. Each attack is built round one throw of three dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from auditor.games.termina.items import Item, first_of, kind_at, of_kind, sentences, stretch
from auditor.games.termina.tables import FACES, WOUND
from auditor.reading.claims import Span

RESULTS = ("MISS", "FATAL", "WOUND", "CLASH", "contact")
OUTCOMES = (*RESULTS, "SUCCESS", "SPARED", "spared", "hit_roll")
EVENTS = ("SWITCH", "DISARM", "FLEE", "ESCAPE")
TOTALS = range(3, 19)
_SURE_LINKS = frozenset({"EQUALS", "FOR", "TOTAL", "ARROW", "LP"})
_LINKS = _SURE_LINKS | {"RP", "COMMA", "DASH", "COLON", "BAR", "STOP", "WORD", "ROLLS", "DICE"}
_SHORT_LINE = 6  # words
_HEADING_SENTENCES = 2  # how far above its dice an attacker may be named


@dataclass(eq=False)
class Attack:
    throw: Item
    head: list[Item]  # from the attacker's name to the dice
    tail: list[Item] = field(default_factory=list)  # from the dice to the next attack; whole before it is given out

    @property
    def faces(self) -> list[int]:
        if self.throw.kind == "ROLL" and (dice := self.throw.tokens[0].dice):
            return list(dice.roll.faces)
        if self.throw.kind != "dice":
            return []
        return self.throw.numbers * 3 if self.throw.holds("TRIPLE") else self.throw.numbers

    @property
    def total(self) -> int:
        return sum(self.faces) or self.throw.value

    @property
    def written_total(self) -> Item | None:
        """The figure that the dice are said to come to."""
        if not self.faces:
            return None
        for at, item in enumerate(self.tail[:4]):
            if item.kind == "AMOUNT":
                links = {link.kind for link in self.tail[:at]}
                return item if links & _SURE_LINKS and "WORD" not in links else None
            if item.kind not in _LINKS:
                break
        return self.head[-2] if [item.kind for item in self.head[-2:]] == ["AMOUNT", "LP"] else None

    @property
    def span(self) -> Span:
        words = [item for item in self.tail if item.span.line is self.throw.span.line and item.kind in OUTCOMES]
        return stretch(self.throw, words[-1] if words else self.throw)

    @cached_property
    def hit_roll(self) -> Item | None:
        rolls = of_kind(self.tail, "hit_roll")
        named = [roll for roll in rolls if roll.holds("HIT_ROLL")]
        return next((roll for roll in named or rolls if roll.value in FACES), None) or self._die_after("HIT_ROLL")

    @cached_property
    def contact(self) -> Item | None:
        """The die that tells a clash from a wound."""
        for at, item in enumerate(self.tail):
            if item.kind not in ("contact", "AMOUNT") or item.value not in FACES:
                continue
            parity_follows = "PARITY" in (kind_at(self.tail, at + 1), kind_at(self.tail, at + 2))
            follows_on = kind_at(self.tail, at - 1) == "THEN" and self.hit_roll in self.tail[:at]
            if item.kind == "contact" or parity_follows or follows_on:
                return item
        return self._die_after("CONTACT")

    @property
    def contact_results(self) -> set[str]:
        """Which of "wound" and "clash" it is called. Straight after the clash die, looser words will do."""
        die = self.contact
        if die is None or self.rules("WOUND", "CLASH"):
            return {result for result in ("wound", "clash") if self.says(result.upper())}
        later = [item for item in self.tail[self.tail.index(die) + 1 :] if item.beside(die)]
        words = stretch(die, later[-1] if later else die)
        if any(map(die.span.sentence.says, ("hedged", "limits", "switches"))):
            return set()
        harmed = words.says("harms") or _lands(later) or any(one.value == WOUND for one in of_kind(later, "penalty"))
        wound = words.says("no_clash") or (harmed and not words.says("refused"))
        return {result for result, said in (("wound", wound), ("clash", words.says("harmless"))) if said}

    def _die_after(self, label: str) -> Item | None:
        """As in "the Hit Roll, for what it is worth, 5": the only bare figure in the rest of that sentence."""
        for at, item in enumerate(self.tail):
            if item.kind == label and not item.hedged:
                figures = [one for one in self.tail[at:] if one.beside(item) and one.numbers and one.kind != "level"]
                return figures[0] if figures and figures[0].kind == "AMOUNT" and figures[0].value in FACES else None
        return None

    def rules(self, *kinds: str) -> bool:
        """A line of story gives no result, and a listing such as "Result: wound" does."""
        lines = (item.span.line.whole for item in of_kind(self.tail, *kinds) if item.is_a_ruling)
        return any(any(map(str.isdigit, line.text)) or len(line.words) <= _SHORT_LINE for line in lines)

    def says(self, *kinds: str) -> bool:
        """Words below the line that gave the result are story."""
        result = first_of(self.tail, *RESULTS[:-1])
        past_result = False
        for item in self.tail:
            past_result |= item is result
            if result and past_result and item.span.line is not result.span.line:
                return False
            if item.kind in kinds and not (item.kind == "FATAL" and item.span.clause.says("hedged")):
                return True
        return False


def _lands(after_die: Sequence[Item]) -> bool:
    """As in "so it lands", and unlike "it hits his axe"."""
    words = (item for item in after_die if item.tokens[0].is_word and item.kind != "PARITY")
    said = [word for word in words if not word.span.says("leads_on")]
    return kind_at(said, 0) == "SUCCESS" and said[0].span.clause.tokens[-1] == said[0].tokens[-1]


def read_post(items: Sequence[Item]) -> Iterator[Attack | list[Item]]:
    """Attacks and other sentences, in order. A sentence that switches, disarms or flees is also given by itself."""
    throws = _throws(items)
    attack: Attack | None = None
    waiting: list[list[Item]] = []  # the sentences since the last throw
    for sentence in sentences(items):
        rest = sentence
        for throw in (item for item in sentence if item in throws):
            head, rest = rest[: rest.index(throw)], rest[rest.index(throw) + 1 :]
            cut = max((at + 1 for at, item in enumerate(head) if item.kind in RESULTS), default=0) if attack else 0
            waiting += [head[:cut]] if cut else []
            head = _with_heading(head[cut:], waiting)
            yield from _finished(attack, waiting)
            attack, waiting = Attack(throw, head), []
        waiting.append(rest)
    yield from _finished(attack, waiting)


def _with_heading(head: list[Item], waiting: list[list[Item]]) -> list[Item]:
    """Takes back the sentences that introduce an attack, when its own names nobody."""
    if first_of(head, "NAME"):
        return head
    for count in range(1, min(_HEADING_SENTENCES + 1, len(waiting)) + 1):
        sentence = waiting[-count]
        if of_kind(sentence, *OUTCOMES, *EVENTS) or any(item.kind == "score" and item.holds("AT") for item in sentence):
            break
        if first_of(sentence, "NAME") and not first_of(sentence[:1], "TARGET"):
            heading = [item for taken in waiting[-count:] for item in taken]
            del waiting[-count:]
            return heading + head
    return head


def _finished(attack: Attack | None, waiting: list[list[Item]]) -> Iterator[Attack | list[Item]]:
    if attack is None:
        yield from waiting
        return
    remarks: list[list[Item]] = []
    for sentence in waiting:
        event = first_of(sentence, *EVENTS)
        settled = first_of(attack.tail, *RESULTS) and not first_of(sentence, "hit_roll", "contact")
        if settled and (remarks or event or first_of(sentence, "turn", "WINS", "WINNER")):
            remarks.append(sentence)
            continue
        attack.tail += [
            item for item in sentence if not (event and item.kind == "score" and item.span.start > event.span.start)
        ]
        remarks += [sentence] if event or first_of(sentence, "WINS", "WINNER") else []
    yield attack
    yield from remarks


def _throws(items: Sequence[Item]) -> set[Item]:
    throws: set[Item] = set()
    last = -1
    for at, item in enumerate(items):
        if item.kind not in ("dice", "ROLL", "AMOUNT"):
            continue
        # A figure soon after a throw, with no outcome between, is its total.
        open_throw = last >= 0 and at - last < 12 and not of_kind(items[last:at], *OUTCOMES)
        if _is_three_dice(items, at) or (not open_throw and _is_lone_total(items, at)):
            if open_throw and items[last].kind != "dice":
                throws.discard(items[last])
            throws.add(item)
            last = at
    return throws


def _is_three_dice(items: Sequence[Item], at: int) -> bool:
    item = items[at]
    if item.kind != "dice" or not all(face in FACES for face in item.numbers):
        return False
    before = [one for one in items[max(0, at - 2) : at] if one.beside(item)]
    in_longer_sum = kind_at(items, at + 1) in ("PLUS", "OR") or kind_at(items, at - 1) in ("PLUS", "ON")
    is_score = any(one.kind == "ES" for one in before) and bool(item.holds("PLUS"))
    return not (in_longer_sum or is_score or item.span.clause.says("for_fun"))


def _is_lone_total(items: Sequence[Item], at: int) -> bool:
    """As in "rolls 14", "14 vs 12" and the forum's own 3d6."""
    item = items[at]
    if item.kind == "ROLL":
        return bool((dice := item.tokens[0].dice) and dice.roll.count == 3)
    if item.kind != "AMOUNT" or item.value not in TOTALS:
        return False
    lead = [one for one in items[max(0, at - 3) : at] if one.kind not in ("COLON", "EQUALS", "ARROW", "RP", "DASH")]
    three_dice = any(one.span.text == "3d6" for one in (*lead[-1:], *items[at + 1 : at + 2]))
    announced = kind_at(lead, len(lead) - 1) == "ROLLS" and item.value not in FACES
    judged = [one.kind for one in items[at + 1 : at + 8] if one.span.line is item.span.line and one.kind != "COMMA"]
    compared = judged[:1] == ["against"] and not set(judged).isdisjoint(OUTCOMES)
    if item.hedged:  # "rolls 11, needs 7, miss" is no plan
        needed = item.span.sentence.find("NEEDS") and not item.span.sentence.says("conditional")
        return bool(
            announced and needed and item.span.line.whole.find(*OUTCOMES) and not item.span.clause.says("hedged")
        )
    return three_dice or announced or compared
