"""A line's text made plain for the lexer, character for character."""

import re
import unicodedata
from functools import cache

from auditor.reading.lettering import ordinary
from auditor.thread import Line

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
ROLL_MARK, ROLL_PADDING = "\ufffc", "\ufffd"
_LOOK_ALIKES = {
    **dict.fromkeys("‐‑‒–—―−﹣﹘⁃˗⸺⸻", "-"),
    **dict.fromkeys("‘’ʼ`´", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("×✕", "x"),
    **dict.fromkeys(ROLL_MARK + ROLL_PADDING + "\ufe0f", " "),
    "…": ".",
    "⁄": "/",
}
_UNUSUAL = re.compile(r"[^\t -_a-~]")
_QUOTED = re.compile(r'"([^"]*)"')
_LINK = re.compile(rf"https?://[^\s{ROLL_MARK}]+")
# No game needs three decimal places, so 2.500 is in thousands; but not as a multiplier, a percentage or a third.
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.,x*])(?<![x*] )[1-9]\d{0,2}(?:\.(?!333|66[67])\d{3})+(?![\d%x]|\.\d)")
_THREE_DECIMALS = re.compile(r"\.\d{3}")
_LONGEST_QUOTED_NAME = 4  # words; "Comet Heel" is a name, and anything longer or punctuated is speech


def plain(text: str) -> str:
    """The text in lower case and ordinary letters, character for character, so that spans carry over."""
    if text.isascii() and text.replace("\t", "").isprintable():
        return text.lower().replace("`", "'")
    return _UNUSUAL.sub(lambda found: _plain_character(found[0]), text).lower()


def words_of(text: str) -> list[str]:
    """Its words in plain letters, without possessive endings."""
    return [word.removesuffix("'s") for word in WORD.findall(plain(text))]


@cache
def _plain_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if character != "\t" and (character.isspace() or unicodedata.category(character)[0] == "C"):
        return " "
    folded = unicodedata.normalize("NFKC", ordinary(character)).lower()
    return folded if len(folded) == 1 else " "


def masked(line: Line) -> str:
    """Plain text with the forum's rolls marked, and with struck-out words, links and dialogue blanked."""
    text = plain(line.text)
    for placed in line.rolls:
        text = text[: placed.start] + ROLL_MARK.ljust(placed.end - placed.start, ROLL_PADDING) + text[placed.end :]
    for start, end in line.struck:
        text = text[:start] + " " * (end - start) + text[end:]
    if "://" in text:
        text = _LINK.sub(lambda link: " " * len(link[0]), text)
    if _THREE_DECIMALS.search(text):
        text = _DOTTED_THOUSANDS.sub(lambda number: number[0].replace(".", ","), text)
    return _QUOTED.sub(_blank_speech, text)


def _blank_speech(quoted: re.Match[str]) -> str:
    said = quoted[1].strip()
    is_speech = len(said.split()) > _LONGEST_QUOTED_NAME or said.endswith((",", ".", "!", "?"))
    return " " * len(quoted[0]) if is_speech and ROLL_MARK not in said else quoted[0]
