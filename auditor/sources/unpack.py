"""A saved file → the page in it."""

import email
import re
from typing import NamedTuple

from auditor.errors import SourceError
from auditor.sources.text import decode
from auditor.thread import Page

_MHTML = re.compile(r"\A\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"bplist": "a Safari web archive",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


class Unpacked(NamedTuple):
    text: str
    address: str  # where the page came from if that is known, or else the file's name

    @property
    def is_html(self) -> bool:
        if re.match(r'\s*\{\s*"', self.text):  # JSON, whose messages may mention tags
            return False
        return bool(_HTML.search(self.text, 0, 4096)) or bool(re.match(r"\s*<[a-z!?]", self.text, re.IGNORECASE))


def unpack(page: Page) -> Unpacked:
    for start, kind in _OTHER_FORMATS.items():
        if page.content.startswith(start):
            raise SourceError(f"{page.address!r} is {kind}: save the page as HTML (in Safari, as Page Source) instead.")
    text = decode(page.content)
    if not text.strip():
        raise SourceError(f"{page.address!r} is empty: save the page, or copy the thread's text, again.")
    if not _MHTML.match(text[:4096]):
        return Unpacked(text, page.address)
    # An editor may have saved the archive again with a byte-order mark, or as UTF-16.
    archive = page.content if page.content[:8].isascii() and 0 not in page.content[:8] else text.encode()
    for part in email.message_from_bytes(archive.lstrip()).walk():
        if part.get_content_type() == "text/html" and isinstance(html := part.get_payload(decode=True), bytes):
            location = "".join(str(part.get("Content-Location", "")).split())
            return Unpacked(decode(html, part.get_content_charset()), location or page.address)
    raise SourceError(f"{page.address!r} is a web archive with no page in it: save the page again.")
