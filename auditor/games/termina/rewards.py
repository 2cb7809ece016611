"""Battle Experience: how much is awarded, and to whom."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from auditor.games.termina.items import Item, first_of, kind_at, of_kind, sentences
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost, Span
from auditor.results import Verdict

_JOINS = ("NAME", "COMMA", "AND", "SLASH")
_MARKS = ("AMOUNT", "PLUS", "COLON", "DASH", "EQUALS", "ARROW", "OF", "TO", "FOR", "LP", "RP", "BAR", "STOP")


def check_awards(siege: Siege, post: ReadPost, lines: Sequence[Sequence[Item]]) -> None:
    listing = False  # under a heading that says only "Battle Experience"
    for line in lines:
        if listing := listing and all(item.kind in (*_JOINS, *_MARKS) for item in line):
            _check_earners(siege, post, _listed(line, 0), line[0].span.line.whole, sure=False)
        for sentence in sentences(line):
            if (award := first_of(sentence, "BATTLE_POINT")) and _is_awarded(award):
                _check_award(siege, post, sentence, award)
                listing = all(item is award or _is_link(item) for item in line)


def _is_awarded(award: Item) -> bool:
    span = award.span.sentence
    promised = span.says("promised") and not span.says("conditional")
    return not (span.says("refused") or span.says("excepted")) and (promised or not award.hedged)


def _is_link(item: Item) -> bool:
    return item.kind in _MARKS or item.span.says("awarding")


def _check_award(siege: Siege, post: ReadPost, sentence: Sequence[Item], award: Item) -> None:
    docket, span, at = siege.docket, award.span.sentence, sentence.index(award)
    docket.checked(post, "Battle Experience", span)
    amount = _amount(sentence, at)
    if amount > 1 and not (span.says("running_total") or span.says("tally")):
        message = f"{amount} Battle Experience is awarded, and a Battle earns 1."
        docket.report(post, Verdict.ERROR, "TM-67", message, [span])
        return
    earners = [*_subjects(sentence[:at]), *_listed(sentence, at + 1)]
    earners += (
        name
        for name in of_kind(sentence, "NAME")
        if name.span.clause.says("included") and not of_kind(sentence, "FLEE")
    )
    sure = not (of_kind(sentence, "FLEE") or span.says("running_total") or span.says("kept"))
    _check_earners(siege, post, earners, span, sure=sure)


def _amount(sentence: Sequence[Item], at: int) -> int:
    """In "2 points of Battle Experience" and "Battle Experience +2"."""
    before = [item for item in sentence[:at] if item.kind != "OF" and not item.is_just("points")]
    if kind_at(before, len(before) - 1) == "AMOUNT":
        return before[-1].value
    after = [item for item in sentence[at + 1 :] if item.kind != "COLON"]
    return after[1].value if (kind_at(after, 0), kind_at(after, 1)) == ("PLUS", "AMOUNT") else 1


def _subjects(before: Sequence[Item]) -> Iterator[Item]:
    """The names that lead straight up to the award: "Ada and Bram each get 1"."""
    rest = list(before)
    while rest and _is_link(rest[-1]):
        if rest[-1].kind == "AMOUNT" and not rest[-1].value:
            return
        rest.pop()
    start = len(rest)
    while start and rest[start - 1].kind in _JOINS:
        start -= 1
    names = rest[start:]
    if start and kind_at(names, 0) == "NAME":
        # In "unlike Ada, Bram gets 1" the first name belongs to the words before it.
        names = names[next((at for at, item in enumerate(names) if item.kind in ("COMMA", "AND")), 0) :]
    if of_kind(names, "COMMA") and not of_kind(names, "AND") and any(one.span.says("one_earns") for one in before):
        names = names[-1:]  # in "Ada, Bram gets 1" Ada is only spoken to
    if kind_at(names, len(names) - 1) == "NAME":
        yield from of_kind(names, "NAME")


def _listed(items: Sequence[Item], start: int) -> Iterator[Item]:
    """The names that follow the award, up to the first that opens other news."""
    for at in range(start, len(items)):
        if items[at].kind not in _JOINS and not _is_link(items[at]):
            return
        if items[at].kind == "NAME" and _is_given_a_point(items[at + 1 :]):
            yield items[at]


def _is_given_a_point(after_name: Sequence[Item]) -> bool:
    """A name stands bare in the list or has a 1, unlike "Ada 0", "Ada: -" and "Ada, who ran, misses out"."""
    own = list(takewhile(lambda item: item.kind != "NAME", after_name))
    said = [item for item in own if item.kind not in (*_JOINS, "STOP", "RP") and not item.is_just("each")]
    figures = [item.value for item in of_kind(said, "AMOUNT")]
    return not said or (figures == [1] and all(map(_is_link, said)))


def _check_earners(siege: Siege, post: ReadPost, names: Iterable[Item], span: Span, *, sure: bool) -> None:
    earners: list[Warrior] = [warrior for name in names for warrior in siege.meant_by(name)]
    if fled := next((one for one in earners if siege.march(one).retreats_after is not None), None):
        message = f"{fled.name} retreated, and is named among those who earn Battle Experience."
        siege.docket.report(post, Verdict.ERROR if sure else Verdict.QUESTION, "TM-67", message, [span])
    elif dead := next((one for one in earners if one.fate == "dead"), None):
        message = f"{dead.name} was killed, and is named among those who earn Battle Experience."
        siege.docket.report(post, Verdict.QUESTION, "TM-67", message, [span])
