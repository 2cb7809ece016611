"""The pages of a board on each platform. Gaia's are invented round the few fragments that are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from auditor.demo.fixtures import Fixture
from auditor.demo.skins import document, gaia_time, moment, page_path

BOARD_PAGE_SIZE = 30


@dataclass(frozen=True)
class DemoBoard:
    number: int
    title: str
    platform: str
    fixtures: Sequence[Fixture]
    sub_boards: Sequence[int] = ()
    later: bool = True
    pinned: Sequence[Fixture] = ()  # on top of every page
    locked: Sequence[Fixture] = ()
    page_size: int = BOARD_PAGE_SIZE

    @property
    def last(self) -> int:
        return max(1, -(-len(self.fixtures) // self.page_size))

    def path(self, page: int = 1) -> str:
        if self.platform == "gaia-forum":
            return f"/forum/arena/f.{self.number}" + (f"_{(page - 1) * self.page_size + 1}/" if page > 1 else "/")
        if self.platform == "gaia-guild":
            return f"/guilds/viewforum.php?f={self.number}" + (f"&page={page}" if page > 1 else "")
        return f"/board/{self.number}/arena" + (f"?page={page}" if page > 1 else "")

    def link(self, text: object = None, page: int = 1) -> str:
        return f'<a href="{escape(self.path(page))}">{escape(str(text or self.title))}</a>'


@dataclass(frozen=True)
class BoardView:
    board: DemoBoard
    number: int
    parents: Sequence[DemoBoard]
    children: Sequence[DemoBoard]

    @property
    def fixtures(self) -> list[Fixture]:
        start, board = (self.number - 1) * self.board.page_size, self.board
        return [*board.pinned, *(f for f in board.fixtures[start : start + board.page_size] if f not in board.pinned)]

    @property
    def breadcrumbs(self) -> str:
        return " » ".join(board.link() for board in (*self.parents, self.board))

    def pager(self, plain: str) -> list[str]:
        """The first and last pages and this one's neighbours, as forums show them."""
        numbers = sorted({1, self.number - 1, self.number, self.number + 1, self.board.last} - {0, self.board.last + 1})
        return [plain.format(n) if n == self.number else self.board.link(n, n) for n in numbers]


def _row(board: DemoBoard, fixture: Fixture) -> str:
    posts = fixture.copy(board.later)
    marks = ["sticky"] * (fixture in board.pinned) + ["locked"] * (fixture in board.locked)
    link = f'href="{escape(page_path(fixture))}">{escape(fixture.title)}</a>'
    replies, latest = f"{max(0, len(posts) - 1):,}", posts[-1].at if posts else None
    if board.platform == "proboards":
        return (
            f'<tr id="thread-{fixture.id}" class="item thread {" ".join(marks)}"><td><a class="thread-link" {link}</td>'
            f'<td class="replies">{replies}</td><td class="latest">{moment(latest) if latest else ""}</td></tr>\n'
        )
    date = gaia_time(latest) if latest else ""
    if board.platform == "gaia-guild":
        labels = "".join(f"<b>{mark.title()}:</b> " for mark in marks)
        return f"<tr><td>{labels}<a {link}</td><td>{replies}</td><td>{date}</td></tr>\n"
    return (
        f'<tr class="{" ".join(marks)}"><td class="title"><div class="one-line-title"><a {link}</div></td>'
        f'<td class="replies">{replies}</td><td>{date}</td></tr>\n'
    )


def _table(view: BoardView, name: str) -> str:
    rows = "".join(_row(view.board, fixture) for fixture in view.fixtures) or "<tr><td>No threads were found.</td></tr>"
    return f'<table class="{name}"><tr><th>Topics</th><th>Replies</th><th>Last Post</th></tr>\n{rows}</table>'


def _proboards(view: BoardView) -> str:
    board = view.board
    facts = f"""['lm_limit',"{board.page_size}"],['page',{{"board":{{"threads":{len(board.fixtures)}}}}}]"""
    below = "".join(f'<tr id="board-{child.number}"><td>{child.link()}</td></tr>' for child in view.children)
    pager = "".join(f"<li>{item}</li>" for item in view.pager('<a class="state-selected">{}</a>'))
    content = f"""<p id="navigation-tree">{view.breadcrumbs}</p>
<div class="container boards"><table>{below}</table></div>
<div class="container threads"><h1>{escape(board.title)}</h1><ul class="ui-pagination">{pager}</ul>
{_table(view, "list")}</div>"""
    return document(f"{board.title} | Demo Arena", "", content, f"<script>proboards.data([{facts}]);</script>")


def _guild(view: BoardView) -> str:
    below = "".join(f"<tr><td>{child.link()}</td></tr>" for child in view.children)
    pager = f"<p>Goto Page: {' '.join(view.pager('{}'))}</p>" if view.board.last > 1 else ""
    content = f"<p>{view.breadcrumbs}</p><table>{below}</table>{pager}\n{_table(view, 'topics')}"
    return document(f"{view.board.title} | Gaia Guilds", "guilds", content)


def _forum(view: BoardView) -> str:
    content = f"""<div id="forum-header"><p class="linklist">{view.breadcrumbs}</p></div>
<ul class="subforums">{"".join(f"<li>{child.link()}</li>" for child in view.children)}</ul>
{_table(view, "forum-list")}<div id="forum_ft_content">{" ".join(view.pager("{}"))}</div>"""
    return document(f"{view.board.title} | Forum | Gaia Online", "forums", content)


LISTINGS: dict[str, Callable[[BoardView], str]] = {"proboards": _proboards, "gaia-guild": _guild, "gaia-forum": _forum}
