"""Servers that pack a page oddly, send too much, or never finish."""

import gzip
import socket
import threading
import tracemalloc
import zlib
from contextlib import suppress
from dataclasses import replace

import pytest

from auditor.demo.forum import Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.errors import SourceError
from auditor.sources import RobotsCache, read_thread
from auditor.sources.options import MEGABYTE, Limits
from tests.sources.samples import QUICK, fetch, fixture

THREAD = fixture("proboards", "a")
PATH, PAGE = page_path(THREAD), pages(THREAD)[0].encode()
PACKED = gzip.compress(PAGE, mtime=0)
READABLE = {
    "gzip": ("gzip", PACKED),
    "an old name": ("X-GZIP", PACKED),
    "many members": ("gzip", b"".join(gzip.compress(PAGE[at : at + 1]) for at in range(len(PAGE)))),
    "padding": ("gzip", PACKED + b"\0\0\r\n"),
    "twice": ("gzip, identity, gzip", gzip.compress(PACKED)),
    "deflate": ("deflate", zlib.compress(PAGE)),
    "bare deflate": ("deflate", zlib.compress(PAGE, wbits=-zlib.MAX_WBITS)),
    "identity": ("identity", PAGE),
    "a charset by mistake": ("UTF-8", PAGE),
}
UNREADABLE = {
    "large": ("", b"x" * 20_000, "too large"),
    "large unpacked": ("gzip", gzip.compress(b"x" * 200_000), "too large"),
    "large packed": ("gzip", gzip.compress(b"x" * 4000, 0), "too large"),
    "large in all": ("gzip", gzip.compress(b"x" * 6000) * 2, "too large"),
    "not packed": ("gzip", PAGE, "cannot be unpacked"),
    "wrong checksum": ("gzip", PACKED[:-8] + bytes(8), "cannot be unpacked"),
    "cut": ("gzip", PACKED[:-20], "breaks off"),
    "second member cut": ("gzip", PACKED + PACKED[:1], "breaks off"),
    "brotli": ("br", PAGE, "not asked for"),
    "endless layers": ("gzip," * 50, PACKED, "not asked for"),
}


@pytest.mark.parametrize(("packing", "body"), READABLE.values(), ids=READABLE)
def test_a_packed_page_is_read(packing, body, forum):
    forum.replies[PATH] = Reply(body, headers={"Content-Encoding": packing})
    assert read_thread([forum.origin + PATH], QUICK).pages[0].content == PAGE


@pytest.mark.parametrize(("packing", "body", "message"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_page_that_is_too_large_or_damaged(packing, body, message, forum):
    forum.replies[PATH] = Reply(body, headers={"Content-Encoding": packing})
    with pytest.raises(SourceError, match=message):
        fetch(forum.origin + PATH, replace(QUICK, limits=Limits(page_bytes=10_000, packed_bytes=3000)))


def test_a_bomb_is_refused_without_being_unpacked(forum):
    fetch(forum.publish(THREAD))  # imports take memory too
    bomb = gzip.compress(gzip.compress(bytes(20 * MEGABYTE)) * 50)
    forum.replies[PATH] = Reply(bomb, headers={"Content-Encoding": "gzip, gzip"})
    tracemalloc.start()
    try:
        with pytest.raises(SourceError, match="too large"):
            fetch(forum.origin + PATH)
        assert tracemalloc.get_traced_memory()[1] < 40 * MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("scheme", "opening", "drop"),
    [
        ("http", b"HTTP/1.1 200 OK\r\nX-Drip: ", b"x"),
        ("http", b"HTTP/1.1 200 OK\r\n\r\n", b"x"),
        ("http", b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1;", b"x"),
        ("http", b"", b"HTTP/1.1 102 Processing\r\n\r\n"),
        ("https", b"\x16\x03\x03\x3f\xff", b"x"),
    ],
    ids=["headers", "body", "chunk size", "interim answers", "handshake"],
)
def test_a_server_that_drips_is_hung_up_on(scheme, opening, drop):
    hung_up, done = threading.Event(), threading.Event()

    def drip(server):
        with suppress(OSError), server.accept()[0] as client:
            client.sendall(opening)
            while not done.wait(0.02):
                client.sendall(drop)
        hung_up.set()

    with socket.create_server(("127.0.0.1", 0)) as server:
        origin, robots = f"{scheme}://127.0.0.1:{server.getsockname()[1]}", RobotsCache()
        robots.get(origin, str)
        threading.Thread(target=drip, args=(server,), daemon=True).start()
        before = set(threading.enumerate())
        try:
            with pytest.raises(SourceError, match="to send one page"):
                fetch(origin + PATH, replace(QUICK, robots=robots, limits=Limits(page_seconds=0.3)))
            assert set(threading.enumerate()) <= before
            assert hung_up.wait(10)
        finally:
            done.set()


def test_a_server_that_says_nothing():
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(SourceError, match="did not answer in time"):
        fetch(f"http://127.0.0.1:{server.getsockname()[1]}{PATH}", replace(QUICK, limits=Limits(silence_seconds=0.05)))
