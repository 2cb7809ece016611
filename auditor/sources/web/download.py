"""A response's body, bounded in size before and after unpacking."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import httpcore
import httpx

from auditor.errors import SourceError
from auditor.sources.options import MEGABYTE, Limits
from auditor.sources.text import decode

_ERROR_PAGE_BYTES = MEGABYTE // 4  # enough to tell a challenge by
_STEP = 16 * 1024
_GZIP = b"\x1f\x8b"
_PACKINGS = ("gzip", "x-gzip", "deflate")
# Never asked for. Any other word, such as "none" or "UTF-8", is a server's slip, which browsers ignore too.
_FOREIGN_PACKINGS = ("br", "zstd", "compress", "x-compress")
_LAYERS = 3


@dataclass(frozen=True)
class Answer:
    url: str
    status: int
    headers: httpx.Headers
    content: bytes
    charset: str | None

    @property
    def text(self) -> str:
        return decode(self.content, self.charset)


def download(url: str, response: httpcore.Response, limits: Limits, keep: int | None = None) -> Answer:
    """With `keep`, a longer body is cut to that many bytes instead of being refused."""
    head = httpx.Response(response.status, headers=response.headers)
    try:
        content = _body(response.iter_stream(), head.headers, limits, keep if head.is_success else _ERROR_PAGE_BYTES)
    except (SourceError, httpcore.RemoteProtocolError):
        if head.is_success:
            raise
        content = b""  # a refusal or a redirect stands, whatever came with it
    return Answer(url, response.status, head.headers, content, head.charset_encoding)


def _body(chunks: Iterable[bytes], headers: httpx.Headers, limits: Limits, keep: int | None) -> bytes:
    named = [word.lower() for word in headers.get_list("Content-Encoding", split_commas=True)]
    layers = sum(word in _PACKINGS for word in named)
    if layers > _LAYERS or any(word in _FOREIGN_PACKINGS for word in named):
        raise SourceError("The forum packs its pages in a way that was not asked for: audit pages saved in a browser.")
    content, cut = b"", False
    for step in range(layers + 1):
        limit = limits.packed_bytes if step < layers else keep or limits.page_bytes
        content = _unpack(content, limit, cut) if step else _gather(chunks, limit)
        if len(content) > limit:
            if not keep:
                raise SourceError(f"The page is over {limit / MEGABYTE:.3g} MB, too large for a forum: check the link.")
            content, cut = content[:limit], True
    return content


def _gather(chunks: Iterable[bytes], limit: int) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > limit:
            break
    return bytes(content)


def _unpack(packed: bytes, limit: int, cut: bool) -> bytes:
    """Up to a byte over the limit. httpx would unpack without limit, and stop silently after gzip's first member."""
    content, position = bytearray(), 0
    has_header = packed.startswith(_GZIP) or (packed[:1] < b"\x80" and int.from_bytes(packed[:2]) % 31 == 0)
    # What follows the last member is padding, unless it starts like another.
    while position < len(packed) and (not position or _GZIP.startswith(packed[position : position + 2])):
        member = zlib.decompressobj(zlib.MAX_WBITS | 32 if has_header else -zlib.MAX_WBITS)
        while not member.eof and position < len(packed):
            piece = packed[position : position + _STEP]
            try:
                content += member.decompress(piece, limit + 1 - len(content))
            except zlib.error as error:
                raise SourceError("The forum sent a page that cannot be unpacked: try again later.") from error
            if len(content) > limit:
                return bytes(content)
            position += len(piece) - len(member.unused_data)
        if not member.eof and not cut:
            raise SourceError("The forum sent a page that breaks off: try again later.")
    return bytes(content)
