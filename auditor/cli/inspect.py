"""`auditor inspect`: what was read from each post, for staff who wonder why a theme or plugin is misread."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options
from auditor.cli.output import show, tell, write_file
from auditor.cli.reading import read_options, site_for
from auditor.errors import SettingsError, SourceError
from auditor.reporting.plain import count, moment

if TYPE_CHECKING:
    from rich.console import RenderableType

    from auditor.results import Audit, PostResult
    from auditor.site import Dice
    from auditor.thread import Line, Page, Roll

Anonymise = Annotated[
    Path | None,
    typer.Option(
        "--anonymise",
        "--anonymize",
        metavar="DIR",
        help="Also write the pages into this folder without names, prose or addresses, for a bug report.",
    ),
]


def inspect(
    sources: options.Sources,
    anonymise: Anonymise = None,
    rules: options.Rules = None,
    staff: options.Staff = None,
    data: options.Data = None,
    delay: options.Delay = None,
    cookies: options.Cookies = None,
    render: options.Render = False,
) -> None:
    """Show what was read from each post of a thread. No copy is kept."""
    from auditor.referee import audit_thread
    from auditor.settings import data_folder, load_settings
    from auditor.sources import host_of, read_thread

    settings = load_settings(data_folder(data))
    site = site_for(settings, host_of(sources), staff, None)
    if anonymise:
        _prepare(anonymise)
    try:
        with read_options(settings, site, delay=delay, cookies=cookies, render=render) as reading:
            capture = read_thread(sources, reading)
    except SourceError as error:
        # A page that cannot be read is the one most worth reporting.
        if anonymise and (page := getattr(error, "page", None)):
            _write_anonymised([page], anonymise, site.dice)
        raise
    if anonymise:
        _write_anonymised(capture.pages, anonymise, site.dice)
    audit = audit_thread(capture.thread, rules, site)
    show(*_heading(audit), *(block for result in audit.posts for block in _post(result)))


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise SettingsError(f"{folder} is not empty. Give --anonymise a new folder, so that nothing is mixed up.")
    except OSError as error:
        raise SettingsError(f"Cannot use the folder {folder}: {error.strerror}. Give --anonymise another.") from error


def _write_anonymised(pages: Sequence["Page"], folder: Path, dice: "Dice") -> None:
    from auditor.sources.anonymise import anonymise

    number = 0
    for page, html in zip(pages, anonymise(pages, dice), strict=True):
        rendered = page.address.endswith("#rendered")
        number += not rendered
        write_file(folder / f"page-{number}{'-rendered' * rendered}.html", html)
    tell(f"Wrote {count(len(pages), 'anonymised page')} to {folder}. Look through them before you send them.")


def _heading(audit: "Audit") -> list["RenderableType"]:
    from auditor.reporting.screen import grid, text

    thread = audit.thread
    rows = [("thread", thread.key), ("posts", str(len(thread.posts))), ("game", audit.game_title or "not recognised")]
    return [text(thread.title, "bold"), grid([*rows, *(("missing", gap.message) for gap in thread.gaps)])]


def _post(result: "PostResult") -> list["RenderableType"]:
    from auditor.reporting.screen import grid, indented, text

    post = result.post
    rows = [("id", post.id if post.lasting_id else f"{post.id} (made up: the page shows no lasting id)")]
    rows += [("author id", post.author_id)] if post.author_id else []
    rows += [("posted", moment(post.posted_at) if post.posted_at else "no time found")]
    if post.edited_at:
        rows += [("edited", moment(post.edited_at) + (f" by {post.editor}" if post.editor else ""))]
    rows += [("link", post.url)] if post.url else []
    rows += [("dice", _roll(roll)) for roll in post.rolls]
    rows += [("line", _line(line)) for line in post.lines]
    rows += [("read", f'"{excerpt.words}" as {meaning}') for meaning, excerpt in result.read]
    rows += [("not checked", f'"{s.excerpt.words}": {s.reason}' if s.excerpt else s.reason) for s in result.skipped]
    heading = text(f"Post {result.number} by {post.author}: {result.check}", "bold")
    return ["", heading, indented(grid((text(label, "dim"), words) for label, words in rows))]


def _roll(roll: "Roll") -> str:
    total = "present, value unreadable" if roll.total is None else f"total {roll.total}"
    faces = f", faces {', '.join(map(str, roll.faces))}" if roll.faces else ""
    return f"{roll.expression}: {total}{faces}" + (f", key {roll.fingerprint}" if roll.fingerprint else "")


def _line(line: "Line") -> str:
    marks = [f"quoting {quote.cited}" if quote.cited else "in a box" for quote in line.quotes[-3:]]
    marks += ["in a spoiler"] * line.spoiler + [f'struck out: "{line.text[start:end]}"' for start, end in line.struck]
    return line.text.replace("\t", " | ") + (f"  ({'; '.join(marks)})" if marks else "")
