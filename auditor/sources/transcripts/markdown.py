"""Discord's markdown → plain lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from auditor.sources.text import visible, with_plain_breaks, with_short_lines
from auditor.thread import Line, Quote

_FENCE = re.compile(r"```(?:[a-z]{1,12}\n)?")
_PIECE = re.compile(r"\\(?P<escaped>[^\w\s]|_)|``?(?P<code>[^`\n]+)``?|(?P<mark>\*\*|__|~~|\|\||\*|_)|(?P<end>\n)")
_QUOTE = re.compile(r"(>>>|>)(?: |$)")
_HEADING = re.compile(r"(#{1,3}|-#) ")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(<?https?://[^\s()]{1,500}\)")
_EMOJI = re.compile(r"<a?(:\w{1,40}:)\d{1,24}>")
_LONGEST_PROSE = 200_000  # characters; more than is read of any post
_BOLD, _STRUCK, _SPOILER = "**", "~~", "||"


@dataclass
class _Draft:
    text: str = ""
    struck: list[tuple[int, int]] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)

    def add(self, text: str, marks: set[str]) -> None:
        text = re.sub(r"[^\S\t]+", " ", text)
        text = text.lstrip(" ") if self.text[-1:] in ("", " ") else text
        if text.strip():
            self.marks |= marks
            if _STRUCK in marks:
                self.struck.append((len(self.text), len(self.text) + len(text.rstrip())))
        self.text += text


def markdown_lines(text: str, first_box: int = 1) -> list[Line]:
    """Quote boxes are numbered from `first_box`."""
    lines: list[Line] = []
    boxes = count(first_box)
    for index, block in enumerate(_FENCE.split(with_short_lines(with_plain_breaks(visible(text))))):
        is_code = index % 2
        if is_code or len(block) > _LONGEST_PROSE:
            lines += (Line(" ".join(line.split())) for line in block.splitlines())
        else:
            lines += _prose(_EMOJI.sub(r"\1", _LINK.sub(r"\1", block)), boxes)
    return [line for line in lines if line.text]


def _prose(text: str, boxes: Iterator[int]) -> Iterator[Line]:
    rows = list(_rows(text, boxes))
    for (_, box, heading), draft in zip(rows, _drafts("\n".join(row for row, _, _ in rows)), strict=True):
        yield Line(
            draft.text.rstrip(),
            struck=tuple(draft.struck),
            quotes=(box,) if box else (),
            spoiler=_SPOILER in draft.marks,
            bold=heading or _BOLD in draft.marks,
        )


def _rows(text: str, boxes: Iterator[int]) -> Iterator[tuple[str, Quote | None, bool]]:
    """Each line without its prefixes, the box that it is in, and whether it is a heading."""
    box, to_the_end = None, False
    for row in map(str.strip, text.split("\n")):
        if quote := _QUOTE.match(row):
            box, to_the_end = box or Quote(next(boxes)), to_the_end or quote[1] == ">>>"
        elif not to_the_end:
            box = None
        rest = row[quote.end() :] if quote else row
        heading = _HEADING.match(rest)
        yield rest[heading.end() :] if heading else rest, box, bool(heading and heading[1] != "-#")


def _drafts(text: str) -> list[_Draft]:
    pieces = list(_PIECE.finditer(text))
    paired = _paired(pieces)
    drafts, position = [_Draft()], 0
    marks: set[str] = set()
    for piece in pieces:
        drafts[-1].add(text[position : piece.start()], marks)
        position = piece.end()
        if piece["end"]:
            drafts.append(_Draft())
        elif piece.start() in paired:
            marks ^= {piece["mark"]}
        else:
            drafts[-1].add(piece["escaped"] or piece["code"] or piece["mark"], marks)
    drafts[-1].add(text[position:], marks)
    return drafts


def _paired(pieces: list[re.Match[str]]) -> set[int]:
    """Where the marks that open or close something are. Any other is only a character."""
    opened: dict[str, int] = {}
    paired: set[int] = set()
    for piece in pieces:
        if not (mark := piece["mark"]):
            continue
        before = piece.string[piece.start() - 1] if piece.start() else " "
        after = piece.string[piece.end() : piece.end() + 1] or " "
        # A lone mark inside a word or a sum is part of it: nine_volt, 2*3, 2 * 3.
        strict = len(mark) == 1
        if mark in opened and not (strict and (before.isspace() or after.isalnum())):
            paired |= {opened.pop(mark), piece.start()}
        elif not (strict and (after.isspace() or before.isalnum())):
            opened[mark] = piece.start()
    return paired
