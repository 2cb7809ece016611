"""A saved file → the page in it."""

import binascii
import re
from collections.abc import Callable
from email.parser import BytesHeaderParser
from typing import NamedTuple

from auditor.errors import SourceError
from auditor.sources.text import decode, is_json, with_plain_breaks
from auditor.thread import Page

_MHTML = re.compile(r"\A\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_PAGE_PART = re.compile(rb"\ncontent-type:\s{0,20}text/html", re.IGNORECASE)
_CHARSET = re.compile(r'charset="?([\w-]+)', re.IGNORECASE)
_LONGEST_HEAD = 8192  # bytes
_DECODERS: dict[str, Callable[[bytes], bytes]] = {
    "quoted-printable": lambda body: binascii.a2b_qp(re.sub(rb"=[ \t]+\n", b"=\n", body)),
    "base64": binascii.a2b_base64,
}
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
        if is_json(self.text):  # whose messages may mention tags
            return False
        return bool(_HTML.search(self.text, 0, 4096)) or bool(re.match(r"\s*<[a-z!?]", self.text, re.IGNORECASE))


def unpack(page: Page) -> Unpacked:
    content = page.content
    for start, kind in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise SourceError(f"{page.address!r} is {kind}: save the page as HTML (in Safari, as Page Source) instead.")
    text = decode(content)
    if not text.strip():
        raise SourceError(f"{page.address!r} is empty: save the page, or copy the thread's text, again.")
    if not _MHTML.match(with_plain_breaks(text[:4096])):
        return Unpacked(text, page.address)
    # An editor may have saved the archive again with a byte-order mark, or as UTF-16.
    archive = content if content[:8].isascii() and 0 not in content[:8] else text.encode()
    if not (part := _first_page(archive.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))):
        raise SourceError(f"{page.address!r} is a web archive with no page in it: save the page again.")
    return Unpacked(part.text, part.address or page.address)


def _first_page(archive: bytes) -> Unpacked | None:
    """The other parts are pictures and frames. They are never parsed, however many there are or how they nest."""
    found = _PAGE_PART.search(archive)
    if not found or (start := archive.rfind(b"\n--", 0, found.start() + 1)) < 0:
        return None
    boundary = archive[start : archive.index(b"\n", start + 1)]
    end = archive.find(boundary.rstrip(), found.end())
    head, _, body = archive[start + len(boundary) + 1 : end if end > 0 else None].partition(b"\n\n")
    part = BytesHeaderParser().parsebytes(head[:_LONGEST_HEAD])
    encoding = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
    try:
        html = _DECODERS.get(encoding, bytes)(body)
    except binascii.Error:
        return None
    charset = _CHARSET.search(str(part.get("Content-Type")))
    return Unpacked(decode(html, charset and charset[1]), "".join(str(part.get("Content-Location", "")).split()))
