"""Bytes → text, and text made safe to compare and to show."""

import codecs
import re
from contextlib import suppress

LONGEST_COPIED_LINE = 20_000  # characters
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"<meta[^>]{0,200}?charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_NOT_LEGACY = ("utf", "ascii", "iso8859-1", "unicode", "raw", "idna", "punycode")
# Windows reads every byte as something, where Python's cp1252 leaves five out.
_WINDOWS = codecs.charmap_build("".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)))
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Controls, soft hyphens, zero-width spaces and direction marks. The joiners stay: emoji and some scripts need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)


def decode(content: bytes, charset: str | None = None) -> str:
    text = _decode(content, charset)
    if "â" in text or "Â" in text or "Ã" in text or "ð" in text:
        # UTF-8 that an editor opened as ANSI and saved again, where a dash reads "â€”".
        with suppress(UnicodeError):
            return codecs.charmap_encode(text, "strict", _WINDOWS)[0].decode("utf-8-sig")
    return text


def _decode(content: bytes, charset: str | None) -> str:
    """Editors save a page in a new encoding and leave its declaration as it was, so the bytes are believed first."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    for half, encoding in ((content[1:200:2], "utf-16-le"), (content[0:200:2], "utf-16-be")):
        if half.count(0) > 0.7 * len(half):
            return content.decode(encoding, "replace")
    text = content.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - content.count("\ufffd".encode())
    if not damaged or len(text) - len(text.encode("ascii", "ignore")) > 2 * damaged:
        return text
    declared = _DECLARED.search(content[:4096])
    return _decode_legacy(content, charset or (declared[1].decode() if declared else "cp1252"))


def _decode_legacy(content: bytes, charset: str) -> str:
    try:
        if not codecs.lookup(charset).name.startswith(_NOT_LEGACY):
            return content.decode(charset, "replace")
    except (LookupError, ValueError):
        pass
    return content.decode("cp1252", "replace")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text))


def with_plain_breaks(text: str) -> str:
    """Every kind of line end as one character."""
    for kind in ("\r\r\n", "\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        text = text.replace(kind, "\n")
    return text


def with_short_lines(text: str) -> str:
    """What is left of an endless line is still too long to be read, so it is listed as not read all the same."""
    return "\n".join(line[:LONGEST_COPIED_LINE] for line in text.split("\n"))


def visible(text: str) -> str:
    return text if text.isprintable() else _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def tidy_line(line: str) -> str:
    """Tabs stay, because they part a table's cells."""
    return "\t".join(map(one_line, visible(line).split("\t"))).rstrip("\t")
