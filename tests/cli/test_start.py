import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from typer.main import get_command

from auditor.cli.app import app


def test_the_version_is_that_of_the_package(auditor):
    assert auditor("--version") == (0, f"Thread auditor {version('thread-auditor')}\n", "")


def test_no_command_shows_the_help(auditor):
    assert auditor() == auditor("--help")
    assert "auditor demo" in " ".join(auditor().out.split())


def test_help_loads_nothing_heavy():
    script = "import sys; from auditor.cli import main; main(['--help']); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    assert not {"alembic", "bs4", "httpx", "jinja2", "lark", "lxml", "playwright", "rich", "sqlalchemy"} & set(loaded)


def test_the_docs_name_every_command_and_every_option_of_audit():
    docs = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = get_command(app).commands
    assert set(commands) <= set(re.findall(r"`auditor ([\w-]+)", docs))
    assert {option.opts[0] for option in commands["audit"].params[1:]} <= set(re.findall(r"`(--[\w-]+)", docs))
