"""From the bytes that an editor saved to TOML tables."""

import codecs
import re
import tomllib
import unicodedata
from typing import Any

from auditor.errors import SettingsError

# The first that matches the line at fault names the cause.
HINTS = (
    (r"(^|[=\[,.{])\s*[“”‘’„«]|[“”‘’»]\s*([\],}]|$)", 'It has curly quotes: retype them as straight ones (").'),
    (r'"[^"]*\\', "Put a Windows path in single quotes, as in 'C:\\Users\\me\\cookies.txt'."),
    (r"=\s*\d+[/.]\d+[/.]\d+", "Write a date as year-month-day, as in 2024-03-01."),
    (r"=\s*\d+,\d+\s*$", "Write a decimal with a point, as in 1.5."),
    (r"(?i)=\s*(true|false|yes|no)\s*$", "Write true or false, in small letters."),
)
GENERAL_HINT = 'A line reads key = "words", key = 12 or key = ["one", "two"]; a comment starts with #.'
REPEATED_HINT = "A key or [table] may be given only once: join the two."


def parse(content: bytes) -> dict[str, Any]:
    text = _tidy(_decode(content))
    if text.startswith(("{\\rtf", "PK\x03\x04")):
        raise SettingsError("it was saved as a word processor's document. Save it as plain text.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(_explain(str(error), text.split("\n"))) from error


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")  # what Notepad calls ANSI


def _tidy(text: str) -> str:
    """Undo what cannot be seen in an editor: kinds of line end, space and accent."""
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text))
    return re.sub("[\ufeff\u200b\x1a]", "", text).replace("\u00a0", " ")


def _explain(complaint: str, lines: list[str]) -> str:
    place = re.search(r"at line (\d+)", complaint)
    if not place:
        return "it ends too soon. Close the quote or the bracket that is still open."
    line = lines[int(place[1]) - 1].strip()
    hint = next((hint for pattern, hint in HINTS if re.search(pattern, line)), GENERAL_HINT)
    if complaint.startswith("Cannot"):
        hint = REPEATED_HINT
    # The value of these keys may be a password, and people paste messages when they ask for help.
    shown = "" if re.search(r"(?i)database|password|://", line) else f" ({line[:60]})"
    return f"line {place[1]}{shown} cannot be read. {hint}"
