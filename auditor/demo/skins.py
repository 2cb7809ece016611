"""The pages of each platform, with just the markup that the readers rely on."""

import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape

from auditor.demo.fixtures import Fixture, FixturePost
from auditor.sources.bbcode import GAIA, PROBOARDS, to_html

PAGE_SIZE = 15
_STYLE = (
    "body{font:15px/1.5 system-ui;max-width:52em;margin:auto}table{width:100%}td{vertical-align:top}"
    "article,.postcontent{margin-bottom:1em}h3.title{display:none}.quote,.vdice-box{border:1px solid;padding:.2em}"
)


@dataclass(frozen=True)
class View:
    """One page's worth of one copy of a thread."""

    fixture: Fixture
    origin: str
    posts: Sequence[FixturePost]
    number: int
    post_count: int

    @property
    def last(self) -> int:
        return max(1, -(-self.post_count // PAGE_SIZE))

    def link(self, number: int) -> str:
        return escape(page_path(self.fixture, number))


def page_path(fixture: Fixture, number: int = 1) -> str:
    if fixture.platform == "gaia-forum":
        return f"/forum/arena/fight/t.{fixture.id}" + (f"_{(number - 1) * PAGE_SIZE + 1}/" if number > 1 else "/")
    if fixture.platform == "gaia-guild":
        return f"/guilds/viewtopic.php?t={fixture.id}" + (f"&page={number}" if number > 1 else "")
    return f"/thread/{fixture.id}/fight" + (f"?page={number}" if number > 1 else "")


def document(title: str, body_class: str, content: str, head: str = "") -> str:
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n<title>{escape(title)}</title>{head}</head>\n'
        f'<body class="{body_class}">\n{content}\n</body></html>\n'
    )


def _document(view: View, site: str, body_class: str, content: str, scripts: str = "") -> str:
    head = f'<style>{_STYLE}</style>\n<link rel="canonical" href="{view.origin}{view.link(view.number)}">{scripts}'
    return document(f"{view.fixture.title} | {site}", body_class, content, head)


def _member_id(name: str) -> int:
    return 1 + zlib.crc32(name.encode()) % 9_999_991


def _member(name: str) -> str:
    return f'<a href="/user/{_member_id(name)}" data-id="{_member_id(name)}" class="user-link">{escape(name)}</a>'


def moment(at: datetime) -> str:
    return f'<abbr data-timestamp="{at.timestamp() * 1000:.0f}">{at:%b %d, %Y %H:%M:%S} GMT</abbr>'


def gaia_time(at: datetime) -> str:
    return f"{at:%a %b %d, %Y %I:%M} {'am' if at.hour < 12 else 'pm'}"


def _proboards_post(post: FixturePost) -> str:
    edit = post.edited and f"Last Edit: {moment(post.edited)} by {_member(post.editor or post.author)}"
    return f"""<tr class="post item" id="post-{post.id}"><td><table>
<tr><td width="140"><div class="mini-profile">{_member(post.author)}</div></td>
<td class="content"><article><span class="date">{moment(post.at)}</span>
<h3 class="title">Post by {escape(post.author)} on {moment(post.at)}</h3>
<div class="message">{to_html(post.body, PROBOARDS, post.id)}</div>
</article></td></tr>
<tr><td class="foot" colspan="2">{f'<div class="edited_by">{edit}</div>' if edit else ""}
<div class="signature">{to_html(post.signature, PROBOARDS)}</div></td></tr>
</table></td></tr>
"""


def _proboards(view: View) -> str:
    facts = {"thread_id": str(view.fixture.id), "lm_page": view.number, "lm_limit": PAGE_SIZE}
    facts["lm_total"] = str(view.post_count)
    data = ",".join(f"['{key}',{json.dumps(value)}]" for key, value in facts.items())
    onward = f'<li class="next"><a href="{view.link(view.number + 1)}">Next</a></li>' if view.number < view.last else ""
    content = f"""<div class="posts container"><div class="title-bar"><h1>{escape(view.fixture.title)}</h1></div>
<ul class="ui-pagination"><li class="state-selected">{view.number}</li>{onward}</ul>
<table>{"".join(map(_proboards_post, view.posts))}</table></div>"""
    scripts = f'<script src="/forum/js/proboards.combined_1.js"></script><script>proboards.data([{data}]);</script>'
    return _document(view, "Demo Arena", "", content, scripts)


def _post_action(post: FixturePost) -> str:
    dice, _, shown = (post.dice or "").partition(":")
    count, sides = map(int, dice.split("d"))
    faces = [int(face) for face in shown.replace(",", " ").split()]
    return (
        f"<strong>{escape(post.author)}</strong> rolled {count} {sides}-sided dice: {', '.join(map(str, faces))}\n"
        f"\tTotal: {sum(faces)} ({count}-{count * sides})"
    )


def _guild_post(post: FixturePost, author_first: bool) -> str:
    name = escape(post.author)
    cells = [
        f'<td width="140"><div class="user_name">{name}</div><img alt="{name}\'s avatar" src="data:," width="1"></td>',
        f'<td><div class="postdetails">Posted: {gaia_time(post.at)}</div>'
        f'\n<div class="postcontent content">{to_html(post.body, GAIA)}</div></td>',
    ]
    return f"""<table id="{post.id}">{f"<tr><th colspan=2>{_post_action(post)}</th></tr>" if post.dice else ""}
<tr>{"".join(cells if author_first else reversed(cells))}</tr>
<tr><td colspan=2><div class="gaiaSig">{to_html(post.signature, GAIA)}</div></td></tr></table>
"""


def _guild(view: View) -> str:
    address = f"viewtopic.php?t={view.fixture.id}&amp;page="
    links = (str(n) if n == view.number else f'<a href="{address}{n}">{n}</a>' for n in range(1, view.last + 1))
    pager = f"<p>Goto Page: {' '.join(links)}</p>" if view.last > 1 else ""
    posts = "".join(_guild_post(post, index % 2 == 0) for index, post in enumerate(view.posts))
    content = f'<div id="guilds-topic-body"><h1>{escape(view.fixture.title)}</h1>{pager}\n{posts}</div>'
    return _document(view, "Gaia Guilds", "guilds", content)


def _forum_post(view: View, post: FixturePost, position: int) -> str:
    return f"""<div id="post-{position}" class="post"><div class="postcontent">
{f'<h2 class="rollDice">{_post_action(post)}</h2>' if post.dice else ""}
<div class="user_info_wrapper"><b class="user_name">{escape(post.author)}</b></div>
<a href="/profiles/member/{_member_id(post.author)}/" class="avatar"></a>
<div class="post-bubble"><div class="speech_bubble"><div class="content">{to_html(post.body, GAIA)}</div></div></div>
<div class="post-meta"><span class="timestamp">Posted: {post.at:%a, %d %b %Y %H:%M:%S %z}</span>
<span class="post-directlink"><a href="{view.link(view.number)}#post-{position}">Link</a></span></div>
<div class="post-signature">{to_html(post.signature, GAIA)}</div></div></div>
"""


def _forum(view: View) -> str:
    onward = f'<a href="{view.link(view.number + 1)}" title="next page" class="page_jump">Next</a>'
    start = (view.number - 1) * PAGE_SIZE + 1
    content = f"""<h1 id="thread_title"><a href="{view.link(1)}">{escape(view.fixture.title)}</a></h1>
<p class="forum_detail_pagination">{onward if view.number < view.last else ""}</p>
<div id="post_container">{"".join(_forum_post(view, post, n) for n, post in enumerate(view.posts, start))}</div>"""
    return _document(view, "Gaia Online", "forums", content)


SKINS: dict[str, Callable[[View], str]] = {"proboards": _proboards, "gaia-guild": _guild, "gaia-forum": _forum}
