"""`auditor copies`: the stored copies of threads. None of these commands uses the forum."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import store_in
from auditor.cli.output import check_output, deliver, show
from auditor.errors import SettingsError
from auditor.reporting.plain import count, moment, one_line

if TYPE_CHECKING:
    from auditor.store import Store, StoredCopy, StoredThread

app = options.group("List, compare, audit again, export or forget the stored copies of threads.")

ThreadName = Annotated[
    str, typer.Argument(metavar="THREAD", help="Any link to the thread, or its number in 'auditor copies list'.")
]


@app.command("list")
def list_threads(data: options.Data = None) -> None:
    """List the stored threads."""
    from auditor.reporting.screen import grid

    with store_in(data) as store:
        threads = store.threads()
    if not threads:
        typer.echo(f"No thread is stored in {store.database.name}. Each audit stores a copy.")
        return
    rows = (
        (str(one.number), f"{one.title} {one.url or ''}", str(one.copies), moment(one.last_copied_at))
        for one in threads
    )
    show(grid(rows, ("No.", "Thread", "Copies", "Last copied")))


@app.command()
def history(thread: ThreadName, data: options.Data = None) -> None:
    """List a thread's copies, and how each differs from the one before."""
    from auditor.evidence.diff import summarise_diff
    from auditor.reporting.screen import grid, text

    with store_in(data) as store:
        stored, copies = _find(store, thread)
    rows = [
        (
            str(copy.number),
            moment(copy.taken_at),
            copy.source,
            f"{len(copy.thread.posts)}{'' if copy.thread.complete else ' (not complete)'}",
            copy.hash[:12],
            summarise_diff(earlier.thread, copy.thread) if earlier else "first copy",
        )
        for earlier, copy in zip([None, *copies], copies, strict=False)
    ]
    show(text(stored.title, "bold"), grid(rows, ("Copy", "Taken", "From", "Posts", "Hash", "Difference")))


@app.command()
def diff(
    thread: ThreadName,
    first: Annotated[
        int | None, typer.Option("--from", metavar="COPY", help="Left out: the last earlier copy that differs.")
    ] = None,
    second: Annotated[int | None, typer.Option("--to", metavar="COPY", help="Left out: the last copy.")] = None,
    data: options.Data = None,
) -> None:
    """Show every line that differs between two copies, story included."""
    from auditor.evidence.diff import diff_threads
    from auditor.reporting.screen import indented, text

    with store_in(data) as store:
        _, copies = _find(store, thread)
    if len(copies) == 1:
        raise SettingsError("This thread has only one copy. Audit it again later, and there will be two to compare.")
    new = _numbered(copies, second)
    differing = (copy for copy in reversed(copies[: new.number]) if diff_threads(copy.thread, new.thread))
    old = next(differing, copies[0]) if first is None else _numbered(copies, first)
    found = diff_threads(old.thread, new.thread)
    show(text(f"From copy {old.number} ({moment(old.taken_at)}) to copy {new.number} ({moment(new.taken_at)})", "bold"))
    show(*(text(f"Copy {copy.number} is not complete.") for copy in (old, new) if not copy.thread.complete))
    kinds = {"edited": "differs", "first only": f"is only in copy {old.number}", "second only": "is new"}
    for post in found:
        show("", text(f"Post {post.number}, by {post.post.author}, {kinds[post.kind]}", "bold"))
        show(*(indented(text(f"{sign} {line}", "red" if sign == "-" else "green")) for sign, line in post.lines))
    show("", text("A difference is not a finding: players may edit their posts." if found else "No post differs."))


@app.command()
def audit(
    thread: ThreadName,
    copy: Annotated[int | None, typer.Option("--copy", metavar="COPY", help="Left out: the last copy.")] = None,
    report_format: options.ReportFormat = None,
    output: options.Output = None,
    data: options.Data = None,
) -> None:
    """Audit a stored copy again, offline, by the rules and settings that were stored with it."""
    from auditor.hearing import audit_copies
    from auditor.store.decisions import decisions_on

    check_output(output)
    with store_in(data) as store:
        stored, copies = _find(store, thread)
        decisions = decisions_on(store, stored.key)
        result = audit_copies(copies[: _numbered(copies, copy).number], store.neighbours, decisions)
    deliver(result, report_format, output)


@app.command()
def export(
    thread: ThreadName,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The zip to write.")] = None,
    data: options.Data = None,
) -> None:
    """Write a thread's copies, their hashes and the report into one zip, for an appeal."""
    from auditor.reviewing import review
    from auditor.store.archive import write_archive

    with store_in(data) as store:
        stored, copies = _find(store, thread)
        name = f"thread-{stored.number}-evidence.zip"
        path = output / name if output and output.is_dir() else output or Path(name)
        check_output(path)
        write_archive(path, store, stored, review(store, stored.key))
    typer.echo(f"Wrote {path}, with {count(len(copies), 'copy', 'copies')}. README.txt in it explains the rest.")


@app.command()
def forget(
    thread: ThreadName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: options.Data = None,
) -> None:
    """Remove every copy of a thread, for good."""
    from auditor.digests.keeping import remove_stale_pages
    from auditor.settings import data_folder
    from auditor.store.lookup import find_thread

    with store_in(data) as store:
        stored = find_thread(store, thread)  # its copies are not read, so a damaged thread can be forgotten
        what = f'{count(stored.copies, "copy", "copies")} of "{one_line(stored.title)}"'
        if not (yes or typer.confirm(f"Remove {what}? Any proof of a change goes too, and cannot be brought back.")):
            typer.echo("Nothing was removed.")
            return
        store.forget(stored)
        remove_stale_pages(store, data_folder(data))
        typer.echo(f"Removed {what}.")
        for backup in store.database.backups():
            typer.echo(f"The backup {backup} may still hold it. Delete that file if you no longer need it.")


def _find(store: "Store", name: str) -> tuple["StoredThread", list["StoredCopy"]]:
    from auditor.store.lookup import find_thread

    thread = find_thread(store, name)
    return thread, store.copies(thread.key)


def _numbered(copies: list["StoredCopy"], number: int | None) -> "StoredCopy":
    if number is not None and not 1 <= number <= len(copies):
        raise SettingsError(f"This thread has no copy {number}. Its copies are numbered from 1 to {len(copies)}.")
    return copies[-1 if number is None else number - 1]
