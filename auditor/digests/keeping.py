"""The copy of each digest in the data folder, and how long digests are kept."""

import logging
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlmodel import col, func, select

from auditor.digests.layout import page_html
from auditor.digests.table import IN_OUTBOX, get_digest, scan_of
from auditor.digests.told import take_back
from auditor.store import Store
from auditor.store.tables.digests import DigestPartRow, DigestRow
from auditor.whole_files import write_whole
from auditor.workspace import Workspace

FOLDER = "digests"
KEPT_FOR = timedelta(days=90)
PAGE = re.compile(r"\d{4}-\d\d-\d\d-digest-\d+\.html")

log = logging.getLogger(__name__)


def save_digest(workspace: Workspace, number: int) -> None:
    """A folder that cannot be written costs only this copy."""
    digest = get_digest(workspace.store, number, workspace.settings().desk.origin)
    if digest is None:
        return
    folder = workspace.data / FOLDER
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(folder / _file_name(number, digest.at), page_html(digest), private=True)  # many players are minors
    except OSError as error:
        log.warning("Digest %s could not be saved in %s: %s. It is still on the desk.", number, folder, error.strerror)


def clear_old_digests(workspace: Workspace) -> None:
    """What one that never arrived had to tell goes into the next digest."""
    limit = datetime.now(UTC) - KEPT_FOR
    with workspace.store.session(writing=True) as session:
        for row in session.exec(select(DigestRow).where(col(DigestRow.written_at) < limit)).all():
            if row.state in IN_OUTBOX:
                take_back(session, row.id or 0)
            session.delete(row)


def remove_stale_pages(store: Store, data: Path) -> None:
    """Those of digests that have expired, or that named a thread since forgotten."""
    # Listed first, so that a page which another process saves meanwhile is not taken for stale.
    pages = [path for path in (data / FOLDER).glob("*") if PAGE.fullmatch(path.name)]
    query = (
        select(DigestRow, func.count(col(DigestPartRow.position))).outerjoin(DigestPartRow).group_by(col(DigestRow.id))
    )
    with store.session(writing=False) as session:
        scans = ((row.id or 0, scan_of(row), parts) for row, parts in session.exec(query))
        whole = {_file_name(number, scan.started_at) for number, scan, parts in scans if parts == scan.parts}
    for path in pages:
        try:
            if path.name not in whole:
                path.unlink(missing_ok=True)
        except OSError as error:
            log.warning("%s could not be removed: %s. Delete it yourself.", path, error.strerror)


def _file_name(number: int, at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d}-digest-{number}.html"
