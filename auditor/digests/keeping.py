"""The copy of each digest in the data folder, and how long digests are kept."""

import logging
import re
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlmodel import col, select

from auditor.digests.layout import page_html
from auditor.digests.table import IN_OUTBOX, get_digest
from auditor.digests.told import take_back
from auditor.store.tables.digests import DigestRow
from auditor.workspace import Workspace

FOLDER = "digests"
KEPT_FOR = timedelta(days=90)
OUR_FILE = re.compile(r"\d{4}-\d\d-\d\d-digest-\d+\.html|tmp\w+\.unfinished")

log = logging.getLogger(__name__)


def save_digest(workspace: Workspace, number: int) -> None:
    """A folder that cannot be written costs only this copy."""
    digest = get_digest(workspace.store, number, workspace.settings().desk.origin)
    if digest is None:
        return
    folder = workspace.data / FOLDER
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is private from the start.
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".unfinished", delete=False) as file:
            file.write(page_html(digest).encode())
        Path(file.name).replace(folder / f"{digest.at.astimezone(UTC):%Y-%m-%d}-digest-{number}.html")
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
    try:
        for path in (workspace.data / FOLDER).glob("*"):
            if OUR_FILE.fullmatch(path.name) and path.stat().st_mtime < limit.timestamp():
                path.unlink(missing_ok=True)
    except OSError as error:
        log.warning("The old digest %s could not be removed: %s.", error.filename, error.strerror)
