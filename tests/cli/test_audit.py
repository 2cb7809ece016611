import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.demo.fixtures import Fixture, parse_fixture
from auditor.demo.threads import pages


def duel(hp: int = 35) -> Fixture:
    """The second troll takes 5 damage from 40 HP, and writes down `hp`."""
    return parse_fixture(f"""
        title = "Zoë ⚔ 海"
        [[post]]
        author = "saltmarsh"
        dice = "2d6: 5 4"
        body = "[b]Marrow Tessik[/b]\\nAdult, starter weapon\\nHP: 40/40\\nDamage: 5"
        [[post]]
        author = "kelp"
        dice = "2d6: 1 2"
        body = "[b]Ondine Varrak[/b]\\nAdult, starter weapon\\nHP: {hp}/40\\nDamage: 0"
        [[post]]
        author = "Wren"
        body = "Lovely thread, you two."
    """)


CHAT = parse_fixture('[[post]]\nauthor = "kelp"\nbody = "Tea, anyone?"')


@pytest.mark.parametrize(
    ("fixture", "code", "status"), [(duel(), 0, "clean"), (duel(hp=38), 1, "findings"), (CHAT, 3, "incomplete")]
)
def test_the_exit_code_follows_the_status_and_only_json_is_printed(auditor, forum, fixture, code, status):
    run = auditor("audit", forum.publish(fixture), "--rules", "hivestuck", "--format", "json", "--delay", 0)
    assert (run.code, json.loads(run.out)["status"], run.err) == (code, status, "")


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["report.HTML"], "<!doctype html>"),
        (["report.json"], "{"),
        (["report.bbcode"], "[b]Referee's report"),
        (["report.txt"], "Zoë ⚔ 海"),
        (["report.html", "--format", "json"], "{"),
    ],
)
def test_the_format_follows_the_output_unless_it_is_given(auditor, forum, arguments, start):
    run = auditor("audit", forum.publish(duel()), "--delay", 0, "--output", *arguments)
    assert run.out == ""
    assert f"The report is in {arguments[0]}" in run.err
    assert Path(arguments[0]).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(
    ("settings", "arguments", "role"),
    [
        ('sites."127.0.0.1".staff = ["Wren"]', [], "staff"),
        ('sites."elsewhere.example".staff = ["Wren"]', [], "onlooker"),
        ('site.staff = ["Moss"]', ["--staff", "Wren"], "staff"),
    ],
)
def test_staff_come_from_that_forums_settings_and_the_options(auditor, forum, data, settings, arguments, role):
    (data / "auditor.toml").write_text(f"delay = 0\n{settings}")
    report = json.loads(auditor("audit", forum.publish(duel()), "--rules=hivestuck", "--format=json", *arguments).out)
    assert {one["account"]: one["role"] for one in report["roster"]}["Wren"] == role


def test_mistyped_settings_stop_the_audit_before_the_forum_is_asked(auditor, forum, data):
    (data / "auditor.toml").write_text("dealy = 0")
    assert "Did you mean delay?" in auditor("audit", forum.publish(duel())).refusal
    assert forum.requests == []


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json(auditor, forum, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    run = auditor("audit", forum.publish(duel()), "--format", "json", "--delay", 0)
    assert "Reading pages" in run.err
    assert json.loads(run.out)["schema"] == 1


@pytest.mark.parametrize(("kind", "title"), [("text", "Zoë ? ?".encode("cp437")), ("bbcode", "Zoë ⚔ 海".encode())])
def test_a_legacy_code_page_is_no_obstacle(kind, title):
    command = [sys.executable, "-m", "auditor", "audit", "-", "--rules", "hivestuck", "--format", kind]
    legacy = os.environ | {"PYTHONIOENCODING": "cp437"}
    done = subprocess.run(command, input=pages(duel())[0].encode(), capture_output=True, env=legacy, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert title in done.stdout
