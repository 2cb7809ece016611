"""The command line, with a real limit on the size of files."""

import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from auditor.demo.threads import pages
from auditor.store.sqlite import Sqlite
from tests.robustness.fuzz.targets import fight
from tests.robustness.restyling import SEEDS

CRAMPED = """
import resource, sys
from auditor.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))
sys.exit(main(sys.argv[1:]))
"""


def cramped(*arguments):
    pytest.importorskip("resource")
    command = [sys.executable, "-B", "-c", CRAMPED, *map(str, arguments)]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def test_a_report_that_does_not_fit_leaves_the_older_one(tmp_path):
    page, report = tmp_path / "fight.html", tmp_path / "report.html"
    page.write_text(pages(fight(SEEDS[0])[0])[0], encoding="utf-8")
    report.write_text("the older report")
    run = cramped("audit", page, "--data", tmp_path / "data", "--output", report)
    assert (run.returncode, report.read_text()) == (2, "the older report")
    assert "Free some space" in run.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"data", "fight.html", "report.html"}


def test_example_settings_that_do_not_fit_leave_no_half_file(tmp_path):
    run = cramped("settings", "--init", "--data", tmp_path)
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "Cannot write" in run.stderr


@pytest.mark.parametrize(("free", "message"), [(0, "is full"), (10**9, "disk I/O error")])
def test_an_io_error_is_put_down_to_the_disk_only_when_it_is_full(free, message, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
    assert message in Sqlite(tmp_path).explain(error)
