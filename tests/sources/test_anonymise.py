import re

import pytest

from auditor.demo.threads import pages
from auditor.errors import SourceError
from auditor.site import Dice
from auditor.sources.anonymise import anonymise
from auditor.thread import Page
from tests.sources.samples import PLATFORMS, fixture, read_html
from tests.sources.test_platforms import REAL_PAGES, needs_real_pages

BODY = """[quote="tin_wren"]Meet at the lighthouse[/quote][s]HP: 14/20[/s] ☂ Ёжик
[spoiler]write to finch@mail.example or ring 555 867 5309, from 203.0.113.77[/spoiler]
[table][tr][td]sabre[/td][td][/td][td]3[/td][/tr][/table]"""
FURNITURE = """<!-- viewer Odalys --><script>var token = "s3cr3t";</script><input name="csrf" value="s3cr3t">
<a class="marrow-finch" href="https://blog.example/odalys?sid=s3cr3t" onclick="s3cr3t" data-mail="odalys"
style="background:url(//odalys.example)">Odalys</a><img src="//odalys.example/a.png" alt="Odalys"></body>"""
PRIVATE = r"marrow|finch|wren|lighthouse|sabre|mail\.|867|113\.|☂|ёжик|odalys|s3cr3t|secret-arena|\bmud\b"


def disguised(documents):
    return anonymise([Page("saved.html", html.encode()) for html in documents], Dice())


def shape(thread):
    authors = [post.author for post in thread.posts]
    return len(thread.gaps), [
        (
            post.lasting_id and post.id,
            authors.index(post.author),
            post.posted_at,
            post.edited_at,
            post.rolls,
            [(line.text.count("\t"), len(line.quotes), line.spoiler, len(line.struck)) for line in post.lines],
        )
        for post in thread.posts
    ]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_nothing_private_is_left_and_the_thread_reads_the_same(platform):
    raw = "Hit[roll=1d100+25]?[/roll] [roll=1-60]?[/roll]" if platform == "proboards" else "plain"
    invented = fixture(platform, raw, *[BODY] * 16)
    saved = [page.replace("</body>", FURNITURE) for page in pages(invented, origin="https://secret-arena.test")]
    result = disguised(saved)
    assert re.findall(PRIVATE, "".join(result), re.IGNORECASE) == []
    thread = read_html(result)
    assert shape(thread) == shape(read_html(saved))
    assert thread.posts[2].lines[0].quotes[0].cited == thread.posts[1].author
    assert thread.posts[2].lines[1].text.startswith("HP: 14/20")


def test_the_disguise_cannot_be_looked_up():
    saved = pages(fixture("proboards", "a"))
    assert read_html(disguised(saved)).posts[0].author != read_html(disguised(saved)).posts[0].author


def test_copied_text_is_refused():
    with pytest.raises(SourceError, match="Only web pages"):
        disguised(pages(fixture("proboards-text", "a")))


@needs_real_pages
def test_real_pages_read_the_same_without_their_names():
    for file in REAL_PAGES.glob("*thread*.html"):
        original = read_html([html := file.read_text(encoding="utf-8")])
        [result] = disguised([html])
        assert shape(read_html([result])) == shape(original)
        assert not {post.author for post in original.posts} & set(re.findall(r"\w{3,}", result))
