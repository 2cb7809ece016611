"""A desk filled with examples."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from auditor.demo.examples import audit_example, examples
from auditor.demo.forum import Forum
from auditor.scanning.runs import start_scan
from auditor.scanning.watches import add_watch
from auditor.settings import FILE_NAME
from auditor.sources.addresses import site_of
from auditor.web.server import Serving, serving
from auditor.workspace import open_workspace

LEFT_TO_TRY = "hivestuck-mini-boss-honest"


@contextmanager
def demo_desk(port: int) -> Iterator[Serving]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, Forum() as forum:
        data, fixtures = Path(folder), dict(examples())
        staff = [name for fixture in fixtures.values() for name in fixture.staff]
        settings = f'delay = 0\nsite.staff = {json.dumps(staff)}\ndesk.allow_hosts = ["{site_of(forum.origin)}"]\n'
        (data / FILE_NAME).write_text(settings, encoding="utf-8")
        to_try = (("A mini-boss fight that has not been audited yet", forum.publish(fixtures.pop(LEFT_TO_TRY))),)
        for fixture in fixtures.values():
            audit_example(fixture, forum, data)
        board = forum.publish_board(1, "The arena", [one for one in fixtures.values() if one.platform == "proboards"])
        with open_workspace(data) as workspace, serving(workspace, "127.0.0.1", port, to_try) as desk:
            add_watch(workspace, board, rules=None, overseers=(), by="the demo", from_desk=True)
            start_scan(workspace)
            yield desk
