"""Notes such as "EDIT: no, that was a clash", which may take back what stands above them in the same post."""

import re
from collections.abc import Iterator

from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.replay.docket import Docket
from auditor.results import Finding, Verdict

# "*17", "^ make it 17" and "Goodness, no."
_MARKED = re.compile(r"\*\d+\W*$|\^+ ?\w|(\w+,? )?no(pe)?[.,!] ", re.IGNORECASE)
_OF_PLAY = ("NUMBER", "AMOUNT", "COUNT", "ROLL")
_LONGEST_LEAD = 1  # words before the cue: "small edit", "oh wait"


def afterthought(post: ReadPost) -> Span | None:
    """The first note that may bear on play. It is known by how it opens, whatever words it goes on in."""
    return next(iter(_notes(post)), None)


def _notes(post: ReadPost) -> list[Span]:
    notes = []
    for at, line in enumerate(post.lines):
        for cue in _openings(line):
            rest = Span(line, cue.start, len(line.plain))
            # A label such as "EDIT:" may head the lines under it.
            body = [rest] if len(rest.words) > 2 else [rest, *(below.whole for below in post.lines[at + 1 : at + 2])]
            is_an_edit = cue.says("edit_label") and not any(span.says("cosmetic") for span in body)
            if (is_an_edit or any(map(_speaks_of_play, body))) and _follows_play(post, at, cue):
                notes.append(rest)
    return notes


def _openings(line: ReadLine) -> Iterator[Span]:
    for cue in ("edit_label", "afterthought"):
        yield from filter(_opens_a_note, line.whole.saying(cue))
    if _MARKED.match(line.source.text):
        yield Span(line, 0, 1)


def _opens_a_note(cue: Span) -> bool:
    lead = Span(cue.line, cue.sentence.start, cue.start)
    return len(lead.words) <= _LONGEST_LEAD or lead.text.rstrip().endswith(("(", "[", "-", "*"))


def _speaks_of_play(span: Span) -> bool:
    return span.find(*_OF_PLAY, *span.line.vocabulary.key_terminals) is not None or span.says("results")


def _follows_play(post: ReadPost, at: int, cue: Span) -> bool:
    return any(line.mechanical or line.claims for line in post.lines[:at]) or _speaks_of_play(
        Span(cue.line, 0, cue.start)
    )


def honour_afterthoughts(docket: Docket) -> None:
    """A slip above such a note is put right if the note gives the right figure, and is otherwise only a question."""
    for at, finding in enumerate(docket.findings):
        if finding.verdict is Verdict.NOTE:
            continue
        post = docket.posts[docket.number_of[finding.post_id] - 1]
        notes = [note for note in _notes(post) if _stands_above(finding, post, note)]
        if finding.working and any(_gives(note, finding.working.total) for note in notes if not _is_in(finding, note)):
            docket.findings[at] = finding.put_right("A note further down the post puts it right.")
        elif notes and finding.verdict is Verdict.ERROR:
            docket.findings[at] = finding.doubted("A note further down the post may take it back.")


def _stands_above(finding: Finding, post: ReadPost, note: Span) -> bool:
    """Or in its line, where the figure at fault may be the one that is being withdrawn."""
    above = {line.source.text for line in post.lines[: post.lines.index(note.line) + 1]}
    return not finding.excerpts or any(one.line in above for one in finding.excerpts)


def _is_in(finding: Finding, note: Span) -> bool:
    return any(one.line == note.line.source.text and one.start >= note.start for one in finding.excerpts)


def _gives(note: Span, figure: int) -> bool:
    return any(token.text == str(figure) or (token.amount and token.amount.value == figure) for token in note.tokens)
