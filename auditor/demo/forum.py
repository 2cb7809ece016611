"""A forum on a free loopback port.

with Forum() as forum:
    url = forum.publish(fixture, later=False)
    ...
    forum.publish(fixture)  # the later copy takes its place
    board = forum.publish_board(1, "Arena", [fixture])
    forum.outage = Reply(status=503)
"""

import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from ssl import SSLContext
from typing import Self

from auditor.demo.fixtures import Fixture
from auditor.demo.listings import BOARD_PAGE_SIZE, LISTINGS, BoardView, DemoBoard
from auditor.demo.skins import PAGE_SIZE, page_path
from auditor.demo.threads import pages
from auditor.sources.addresses import BoardAddress, board_at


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
    def __init__(self, tls: SSLContext | None = None) -> None:
        self._tls = tls
        self.requests: list[Request] = []
        self.replies: dict[str, Reply | Callable[[Request], Reply]] = {}  # by exact path; these come before threads
        self.outage: Reply | None = None  # while set, the answer to every request
        self._pages: dict[int, Sequence[str]] = {}
        self._post_paths: dict[str, str] = {}
        self._boards: dict[int, DemoBoard] = {}

    def __enter__(self) -> Self:
        self._server = _Server(self._answer)
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if self._tls else 'http'}://127.0.0.1:{self._server.server_address[1]}"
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

    def publish_board(
        self,
        number: int,
        title: str,
        fixtures: Sequence[Fixture],
        *,
        platform: str = "proboards",
        sub_boards: Sequence[int | str] = (),
        later: bool = True,
        pinned: Sequence[Fixture] = (),
        locked: Sequence[Fixture] = (),
        page_size: int = BOARD_PAGE_SIZE,
    ) -> str:
        """Serve a board, in place of any earlier one, and that copy of each of its threads. Returns its link.

        Sub-boards are published by themselves, and named here by their numbers or links.
        """
        for fixture in (*pinned, *fixtures):
            self.publish(fixture, later)
        below = [sub if isinstance(sub, int) else int(at.id) if (at := board_at(sub)) else 0 for sub in sub_boards]
        self._boards[number] = DemoBoard(number, title, platform, [*fixtures], below, later, pinned, locked, page_size)
        return self.origin + self._boards[number].path()

    def _board_page(self, asked: BoardAddress) -> str:
        board = self._boards[int(asked.id)]
        number = (asked.position - 1) // board.page_size + 1 if asked.paging == "_" else asked.position
        parents = [other for other in self._boards.values() if board.number in other.sub_boards]
        children = [self._boards.get(n) or DemoBoard(n, f"Board {n}", board.platform, ()) for n in board.sub_boards]
        return LISTINGS[board.platform](BoardView(board, min(max(number, 1), board.last), parents, children))

    def _answer(self, request: Request) -> Reply:
        self.requests.append(request)
        if reply := self.outage or self.replies.get(request.path):
            return reply(request) if callable(reply) else reply
        if (post := re.match(r"/post/(\d+)", request.path)) and post[1] in self._post_paths:
            return Reply(status=302, headers={"Location": self._post_paths[post[1]]})
        if (board := board_at(self.origin + request.path)) and int(board.id) in self._boards:
            return Reply(self._board_page(board))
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
