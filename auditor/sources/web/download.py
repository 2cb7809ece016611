"""One GET request, bounded in size and in time."""

import threading
import time
import zlib
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass

import httpx

from auditor.errors import SourceError
from auditor.sources.options import MEGABYTE, Limits
from auditor.sources.text import decode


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


def download(client: httpx.Client, url: str, headers: dict[str, str], limits: Limits) -> Answer:
    """httpx times each read, not the whole, so a server that drips its headers could hold a caller for ever."""
    # A request built by hand takes nothing from the client's cookie jar.
    timeout = httpx.Timeout(limits.silence_seconds).as_dict()
    request = httpx.Request("GET", url, headers=headers | {"Accept-Encoding": "gzip"}, extensions={"timeout": timeout})
    deadline = time.monotonic() + limits.page_seconds
    outcome: Future[Answer] = Future()

    def receive() -> None:
        try:
            outcome.set_result(_receive(client, request, limits, deadline))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=receive, daemon=True).start()
    try:
        return outcome.result(limits.page_seconds)
    except TimeoutError:
        raise SourceError(
            f"The forum took over {limits.page_seconds:g} seconds to send one page: try again later."
        ) from None


def _receive(client: httpx.Client, request: httpx.Request, limits: Limits, deadline: float) -> Answer:
    response = client.send(request, stream=True)
    try:
        packing = response.headers.get("Content-Encoding", "").lower().strip().removeprefix("identity")
        content = _gather(response.iter_raw(), limits.packed_bytes if packing else limits.page_bytes, deadline)
    finally:
        response.close()
    if packing and content:
        content = _unpack(content, limits.page_bytes)
    return Answer(str(request.url), response.status_code, response.headers, content, response.charset_encoding)


def _gather(chunks: Iterable[bytes], limit: int, deadline: float) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > limit:
            raise _too_large(limit)
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(content)


def _unpack(packed: bytes, limit: int) -> bytes:
    """By hand, because httpx would unpack without limit."""
    try:
        content = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, limit + 1)
    except zlib.error as error:
        raise SourceError("The forum sent a page that cannot be unpacked: try again later.") from error
    if len(content) > limit:
        raise _too_large(limit)
    return content


def _too_large(limit: int) -> SourceError:
    return SourceError(f"The page is over {limit / MEGABYTE:.3g} MB, too large for a thread's page: check the link.")
