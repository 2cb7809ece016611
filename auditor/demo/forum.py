"""A forum on a free loopback port.

with Forum() as forum:
    url = forum.publish(fixture, later=False)
    ...
    forum.publish(fixture)  # the later copy takes its place
"""

import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Self

from auditor.demo.fixtures import Fixture
from auditor.demo.skins import PAGE_SIZE, page_path
from auditor.demo.threads import pages


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict[str, str]  # names in lower case
    at: float = field(default_factory=time.monotonic, compare=False)


@dataclass(frozen=True)
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class Forum:
    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.replies: dict[str, Reply | Callable[[Request], Reply]] = {}  # by exact path; these come before threads
        self.outage: Reply | None = None  # while set, the answer to every request
        self._pages: dict[int, Sequence[str]] = {}
        self._post_paths: dict[str, str] = {}

    def __enter__(self) -> Self:
        self._server = _Server(self._answer)
        self.origin = f"http://127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def publish(self, fixture: Fixture, later: bool = True, html: Sequence[str] | None = None) -> str:
        """Serve a copy of the thread, or `html` as its pages, in place of any earlier one. Returns its link."""
        self._pages[fixture.id] = pages(fixture, later, self.origin) if html is None else html
        for index, post in enumerate(fixture.copy(later)):
            self._post_paths[post.id] = f"{page_path(fixture, index // PAGE_SIZE + 1)}#post-{post.id}"
        return self.origin + page_path(fixture)

    def _answer(self, request: Request) -> Reply:
        self.requests.append(request)
        if reply := self.outage or self.replies.get(request.path):
            return reply(request) if callable(reply) else reply
        if (post := re.match(r"/post/(\d+)", request.path)) and post[1] in self._post_paths:
            return Reply(status=302, headers={"Location": self._post_paths[post[1]]})
        thread = re.search(r"(?:/thread/|[?&]t=|/t\.)(\d+)(?:_(\d+))?", request.path)
        if not thread or int(thread[1]) not in self._pages:
            return Reply("Nothing here.", 404)
        shown = self._pages[int(thread[1])]
        asked = re.search(r"[?&]page=(\d+)", request.path)
        index = int(asked[1]) - 1 if asked else (int(thread[2] or 1) - 1) // PAGE_SIZE
        return Reply(shown[-1] if "page=last" in request.path or index >= len(shown) else shown[index])


class _Server(ThreadingHTTPServer):
    def __init__(self, answer: Callable[[Request], Reply]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer

    def server_bind(self) -> None:
        # HTTPServer's own looks the host name up, which takes seconds on some laptops.
        TCPServer.server_bind(self)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        reply = self.server.answer(Request(self.path, {name.lower(): value for name, value in self.headers.items()}))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(body))} | reply.headers
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Requests are kept in `Forum.requests`, and off the terminal."""
