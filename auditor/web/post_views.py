"""Posts as the desk shows them: what was read highlighted, with the ledger beside each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from auditor.evidence.diff import PostDiff
from auditor.reporting.findings import Card, cards
from auditor.reporting.marking import Marked, Run, mark_differences
from auditor.reporting.posts import PostLinks
from auditor.results import Action, Audit, Check, Entry, Excerpt, PostResult
from auditor.review.rewording import correctable_lines
from auditor.thread import Line


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    kind: str = ""  # "read", "unread" or "struck"
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class ShownLine:
    text: str
    pieces: tuple[Piece, ...]
    quoted: bool


@dataclass(frozen=True, slots=True)
class ShownPost:
    result: PostResult
    lines: tuple[ShownLine, ...]
    actions: Sequence[Action]
    entries: Sequence[tuple[str, Entry]]  # each with what it measures
    cards: Sequence[Card]


def shown_posts(audit: Audit, results: Sequence[PostResult]) -> list[ShownPost]:
    actions: dict[str, list[Action]] = defaultdict(list)
    entries: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    found: dict[str, list[Card]] = defaultdict(list)
    for fight in audit.encounters:
        for action in fight.actions:
            actions[action.post_id].append(action)
        for entry in fight.entries:
            entries[entry.post_id].append((fight.measure, entry))
    for card in cards(audit.findings, PostLinks(audit)):
        found[card.post.id].append(card)
    return [
        ShownPost(one, _lines(one), actions[one.post.id], entries[one.post.id], found[one.post.id]) for one in results
    ]


def side_by_side(diff: PostDiff) -> Iterator[tuple[Marked, Marked]]:
    for before, after in diff.stretches:
        for old, new in zip_longest(before, after, fillvalue=""):
            yield ((Run(old, False),), (Run(new, False),)) if old == new else mark_differences(old, new)


def _lines(result: PostResult) -> tuple[ShownLine, ...]:
    post = result.read_as or result.post
    marks = [("unread", one.reason, one.excerpt) for one in result.skipped if one.excerpt]
    marks += [("read", meaning, excerpt) for meaning, excerpt in result.read]
    if post.roll and result.check in (Check.CHECKED, Check.PARTIAL):
        marks.insert(0, ("read", "the post's dice", Excerpt(str(post.roll), 0, len(str(post.roll)))))
    lines = correctable_lines(post)
    return tuple(
        ShownLine(line.text, _pieces(line, marks), any(quote.cited for quote in line.quotes)) for line in lines
    )


def _pieces(line: Line, marks: Sequence[tuple[str, str, Excerpt]]) -> tuple[Piece, ...]:
    styles = [("", "")] * len(line.text)
    spans = [(start, end, ("struck", "")) for start, end in line.struck]
    spans += [(one.start, one.end, (kind, meaning)) for kind, meaning, one in marks if one.line == line.text]
    for start, end, style in spans:
        styles[start:end] = [style] * len(styles[start:end])
    runs = groupby(zip(line.text, styles, strict=True), key=lambda pair: pair[1])
    return tuple(Piece("".join(letter for letter, _ in run).replace("\t", " | "), *style) for style, run in runs)
