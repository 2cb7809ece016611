"""From the bytes that an editor saved to TOML tables."""

import re
import tomllib
import unicodedata
from typing import Any

from auditor.errors import SettingsError
from auditor.sources.options import MEGABYTE
from auditor.sources.text import decode, visible, with_plain_breaks

LARGEST_FILE = 4 * MEGABYTE
LONGEST_LINE = 10_000  # characters
MOST_DOTS = 100  # in a line: each may open a table
DEEPEST = 20  # tables and lists inside one another
LARGEST_NUMBER = 1_000_000_000
TOO_DEEP = f"its tables or lists are nested over {DEEPEST} deep. Look for brackets that are not closed."

# The first that matches the line at fault names the cause.
HINTS = (
    (r"(^|[=\[,.{])\s*[“”‘’„«]|[“”‘’»]\s*([\],}]|$)", 'It has curly quotes: retype them as straight ones (").'),
    (r'"[^"]*\\', "Put a Windows path in single quotes, as in 'C:\\Users\\me\\cookies.txt'."),
    (r"=\s*[‐-―−－]\s*\d", "It has a long dash or a minus sign: retype it as a hyphen (-)."),
    (r"=\s*-?\d{1,3}([, '’]\d{3}|(\.\d{3}){2})\b", "Write a number without separators, as in 1200."),
    ("[①-⓿！-～\U0001d400-\U0001d7ff]", "It has letters, digits or signs in a fancy font: retype them plainly."),
    (r"^```", "Take out the lines of backticks that a chat put round the text."),
    (r"=\s*\d+[/.]\d+[/.]\d+", "Write a date as year-month-day, as in 2024-03-01."),
    (r"=\s*\d+,\d+\s*$", "Write a decimal with a point, as in 1.5."),
    (r"(?i)=\s*(true|false|yes|no)\s*$", "Write true or false, in small letters."),
)
GENERAL_HINT = 'A line reads key = "words", key = 12 or key = ["one", "two"]; a comment starts with #.'
REPEATED_HINT = "A key or [table] may be given only once: join the two."


def parse(content: bytes) -> dict[str, Any]:
    if len(content) > LARGEST_FILE:
        raise SettingsError(f"it is over {LARGEST_FILE // MEGABYTE} MB. Check that it is the settings file.")
    text = _tidy(decode(content))
    if text.startswith("{\\rtf") or content.startswith(b"PK\x03\x04"):
        raise SettingsError("it was saved as a word processor's document. Save it as plain text.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE or line.count(".") > MOST_DOTS:
            raise SettingsError(f"line {number} has over {LONGEST_LINE:,} characters or {MOST_DOTS} dots. Shorten it.")
    try:
        tables = tomllib.loads(text)
        _check_bounds(tables, "the file")
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(_explain(str(error), text.split("\n"))) from error
    except RecursionError:
        raise SettingsError(TOO_DEEP) from None
    except ValueError:  # Python's own limit on digits
        raise SettingsError("a number has thousands of digits. Correct it.") from None
    return tables


def hide_url(words: str) -> str:
    """A channel's URL is a secret, and people paste messages when they ask for help."""
    return "(a URL)" if "://" in words else words


def _tidy(text: str) -> str:
    """Undo what cannot be seen in an editor: kinds of line end, space and accent."""
    text = visible(with_plain_breaks(unicodedata.normalize("NFC", text)))
    return re.sub(r"[^\S\t\n]", " ", text)


def _check_bounds(value: object, key: str, depth: int = 0) -> None:
    if depth > DEEPEST:
        raise SettingsError(TOO_DEEP)
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise SettingsError(f"{hide_url(key)[:60]} is over {LARGEST_NUMBER:,}. Correct it.")
    if isinstance(value, dict):
        for name, inner in value.items():
            _check_bounds(inner, name, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _check_bounds(inner, key, depth + 1)


def _explain(complaint: str, lines: list[str]) -> str:
    place = re.search(r"at line (\d+)", complaint)
    if not place:
        return "it ends too soon. Close the quote or the bracket that is still open."
    line = lines[int(place[1]) - 1].strip()[:500]
    hint = next((hint for pattern, hint in HINTS if re.search(pattern, line)), GENERAL_HINT)
    if complaint.startswith("Cannot"):
        hint = REPEATED_HINT
    # The value of these keys may be a secret too.
    shown = "" if re.search(r"(?i)database|password|://", line) else f" ({line[:60]})"
    return f"line {place[1]}{shown} cannot be read. {hint}"
