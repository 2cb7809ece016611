"""Which lines of a post are its author's own words, and their text made plain for the lexer."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from auditor.thread import Line, Post, Quote

ROLL_MARK, ROLL_PADDING = "\ufffc", "\ufffd"
_LOOK_ALIKES = {
    **dict.fromkeys("‐‑‒–—―−﹣", "-"),
    **dict.fromkeys("‘’ʼ`´", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("×✕", "x"),
    **dict.fromkeys(ROLL_MARK + ROLL_PADDING + "\ufe0f", " "),
    **dict(zip("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdeffghijklmnopqrstuvwyz", strict=True)),
    "…": ".",
    "⁄": "/",
}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_QUOTED = re.compile(r'"([^"]*)"')
_LONGEST_QUOTED_NAME = 4  # words; "Comet Heel" is a name, and anything longer or punctuated is speech


def plain(text: str) -> str:
    """The text in lower case and ordinary letters, character for character, so that spans carry over."""
    if text.isascii() and text.replace("\t", "").isprintable():
        return text.lower().replace("`", "'")
    return "".join(map(_plain_character, text))


@cache
def _plain_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if character != "\t" and (character.isspace() or unicodedata.category(character)[0] == "C"):
        return " "
    folded = unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else " "


def masked(line: Line) -> str:
    """Plain text with the forum's rolls marked, and with struck-out words and dialogue blanked."""
    text = plain(line.text)
    for placed in line.rolls:
        text = text[: placed.start] + ROLL_MARK.ljust(placed.end - placed.start, ROLL_PADDING) + text[placed.end :]
    for start, end in line.struck:
        text = text[:start] + " " * (end - start) + text[end:]
    return _QUOTED.sub(_blank_speech, text)


def _blank_speech(quoted: re.Match[str]) -> str:
    said = quoted[1].strip()
    is_speech = len(said.split()) > _LONGEST_QUOTED_NAME or said.endswith((",", ".", "!", "?"))
    return " " * len(quoted[0]) if is_speech and ROLL_MARK not in said else quoted[0]


def own_lines(posts: Sequence[Post]) -> Iterator[list[Line]]:
    """For each post, its lines without the quotations. A box round one's own stats is no quotation."""
    accounts = {post.author.casefold() for post in posts}
    written: dict[str, str] = defaultdict(str)
    for post in posts:
        lines: list[Line] = []
        for box, boxed in groupby(post.lines, lambda line: line.quotes[:1]):
            group = list(boxed)
            if not box or not _is_quotation(box[0], group, post, accounts, written):
                lines += (line for line in group if not any(_cites(inner, accounts) for inner in line.quotes[1:]))
        written[post.author] += "\n".join(line.text for line in lines) + "\n"
        yield list(_label_table_cells([_without_invisibles(line) for line in lines]))


def _cites(quote: Quote, accounts: set[str]) -> bool:
    cited = (quote.cited or "").casefold().removesuffix(":").removesuffix(" wrote").removesuffix(" said")
    return quote.post_id is not None or cited.lstrip("@") in accounts


def _is_quotation(box: Quote, lines: list[Line], post: Post, accounts: set[str], written: dict[str, str]) -> bool:
    def repeats(text: str) -> bool:
        return all(line.text in text for line in lines)

    if box.post_id is None and (box.cited or "").casefold() == post.author.casefold():
        # Players whose account is named after the character head their stat box with that name.
        return repeats(written[post.author]) or any(line.rolls for line in lines)
    if _cites(box, accounts):
        return True
    others = (text for author, text in list(written.items()) if author != post.author)
    # Two fighters can show the same short box by chance; then it is the post's last word, not its first.
    answered = lines[-1] is not post.lines[-1] and lines[0] is post.lines[0]
    return (answered or bool(box.cited)) and not repeats(written[post.author]) and any(map(repeats, others))


def _without_invisibles(line: Line) -> Line:
    if not _INVISIBLE.search(line.text):
        return line

    def moved(position: int) -> int:
        return position - len(_INVISIBLE.findall(line.text, 0, position))

    return replace(
        line,
        text=_INVISIBLE.sub("", line.text),
        rolls=tuple(replace(placed, start=moved(placed.start), end=moved(placed.end)) for placed in line.rolls),
        struck=tuple((moved(start), moved(end)) for start, end in line.struck),
    )


def _label_table_cells(lines: list[Line]) -> Iterator[Line]:
    """Puts the headings of a table's columns beside the figures under them."""
    headings: list[str] = []
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        cells = line.text.split("\t")
        if len(cells) != len(headings):
            headings = []
        if headings and not (line.rolls or line.struck):
            yield replace(line, text="\t".join(f"{top}: {cell}" for top, cell in zip(headings, cells, strict=True)))
        elif not headings and _heads_columns(cells, following.text.split("\t")):
            headings = cells
        else:
            yield line


def _heads_columns(cells: list[str], below: list[str]) -> bool:
    def has_digit(text: str) -> bool:
        return any(map(str.isdigit, text))

    if len(cells) < 2 or len(cells) != len(below) or any(map(has_digit, cells)):
        return False
    # In two columns the labels usually run down the side.
    return has_digit(below[0]) if len(cells) == 2 else any(map(has_digit, below))
