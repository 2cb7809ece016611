"""A digest as HTML and as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

import css_inline

from auditor.digests.shape import Digest, Entry, Link, Section
from auditor.reporting.html_report import environment

WIDTH = 76

_INLINER = css_inline.CSSInliner(load_remote_stylesheets=False, keep_style_tags=False, keep_link_tags=False)


def page_html(digest: Digest) -> str:
    """For a browser, which needs no inlining."""
    return environment().get_template("digest.html").render(digest=digest)


def mail_html(digest: Digest) -> str:
    """For a mail client, which may drop every style sheet."""
    return _INLINER.inline(page_html(digest))


def plain_text(digest: Digest) -> str:
    blocks = [_wrapped("Thread auditor", digest.dateline)]
    blocks += [_wrapped(f"{banner.label.upper()}: {banner.headline}", banner.text) for banner in digest.banners]
    for section in digest.sections:
        blocks += _section(section)
    blocks.append(["-- ", *_links([digest.link] if digest.link else []), *_wrapped(*digest.footer)])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def heading_of(entry: Entry) -> str:
    label = ", ".join(filter(None, (entry.label, *map(str.lower, entry.tags))))
    return f"{label}: {entry.title}" if label else entry.title


def links_of(entry: Entry) -> tuple[Link, ...]:
    """Where a title cannot be a link."""
    return entry.links or ((Link("Open", entry.url),) if entry.url else ())


def _section(section: Section) -> Iterator[list[str]]:
    yield ["", section.title, "=" * len(section.title), *_wrapped(section.lead)]
    yield [f"{figure.number:>5}  {figure.label}" for figure in section.figures]
    for entry in section.entries:
        details = _wrapped(entry.text, entry.byline, *entry.remarks, indent="  ")
        yield [*_wrapped(f"* {heading_of(entry)}", later="  "), *details, *_links(links_of(entry), "  ")]
    yield _wrapped(section.cut)
    yield [*_wrapped(section.closing), *_links(section.links)]


def _links(links: Iterable[Link], indent: str = "") -> list[str]:
    return [f"{indent}{link.text}: {link.url}" for link in links]


def _wrapped(*paragraphs: str, indent: str = "", later: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, indent, later or indent, break_long_words=False, break_on_hyphens=False)
    return [line for paragraph in paragraphs for line in wrapper.wrap(paragraph)]
