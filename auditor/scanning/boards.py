"""The job that lists a watched board, and plans the reading of its threads."""

from collections.abc import Iterator
from datetime import datetime

from sqlmodel import Session

from auditor.errors import AuditorError, explained
from auditor.jobs.table import Job
from auditor.scanning.hosts import note_answer, why_leave
from auditor.scanning.members import drop_unwatched, enrol, members_of, rename_watch
from auditor.scanning.planning import Sighted, plan_threads
from auditor.scanning.revisits import Sight
from auditor.scanning.runs import advance, as_run_asks
from auditor.scanning.sorting import Sort
from auditor.sources import Board, HostRefusesError, read_board
from auditor.sources.addresses import host_name
from auditor.store.tables.scans import RunRow, WatchRow
from auditor.workspace import Workspace


def list_board(workspace: Workspace, job: Job) -> None:
    store, scan = workspace.store, workspace.settings().scan
    with store.session(writing=False) as session:
        watch, run = _awaiting(session, job), session.get(RunRow, job.payload["run"])
        left = why_leave(session, watch.url) if watch else None
    board, error = _read(as_run_asks(workspace, run), watch) if watch and run and not left else (None, None)
    with store.session(writing=True) as session:
        watch = _awaiting(session, job)  # it may have been removed meanwhile
        if watch and run:
            if not left:
                note_answer(session, watch.url, HostRefusesError(board.refusal) if board and board.refusal else error)
            watch.job = None
            watch = rename_watch(session, watch, board.key) if board else watch
            watch.title, watch.left = board.title if board else watch.title, bool(left)
            watch.problem = " ".join(board.gaps) if board else left or str(error)
            plan_threads(session, run, list(_sighted(session, watch, board, run.started_at)), scan)
            drop_unwatched(session)
        advance(session, scan)


def _awaiting(session: Session, job: Job) -> WatchRow | None:
    watch = session.get(WatchRow, job.payload["watch"])
    return watch if watch and watch.job == job.number else None


def _read(workspace: Workspace, watch: WatchRow) -> tuple[Board | None, AuditorError | None]:
    try:
        site = workspace.site_at(host_name(watch.url))
        return read_board(watch.url, workspace.read_options(site, from_desk=watch.from_desk)), None
    except Exception as error:
        return None, explained(error)


def _sighted(session: Session, watch: WatchRow, board: Board | None, now: datetime) -> Iterator[Sighted]:
    """What the board lists, then the fights that it listed before: those are followed by their own links."""
    known = {met.key: (met, member) for met, member in members_of(session, watch.id)}
    for listed in board.threads if board else ():
        met, member = known.pop(listed.key, (None, None))
        if met is None or member is None or member.url != listed.url:
            met = enrol(session, watch, listed.key, listed.url, now)
        mark = " ".join(str(sign) for sign in (listed.replies, listed.last_post_at) if sign is not None)
        met.title, met.mark, met.due = listed.title, mark, met.due or mark != met.mark
        yield Sighted(met, listed.url, Sight.REPLIES if mark else Sight.NOTHING, listed.pinned)
    whole = board is not None and not board.gaps
    for met, member in known.values():
        if whole and not (met.sort and Sort(met.sort).copied):
            session.delete(member)
        else:
            yield Sighted(met, member.url, Sight.GONE if whole else Sight.UNSURE)
