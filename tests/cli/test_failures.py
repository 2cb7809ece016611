"""Exit code 1 means findings, so no failure may ever give it."""

import errno
import os
import subprocess
import sys

import pytest

from auditor.errors import SourceError


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["audit"], "See: auditor audit --help"),
        (["adit"], "Did you mean 'audit'?"),
        (["audit", "a.html", "--formt", "json"], "--format"),
        (["audit", "a.html", "--format", "pdf"], "'bbcode'"),
        (["audit", "a.html", "--delay", "soon"], "--delay"),
        (["audit", "a.html", "--delay", "-1"], "--delay must be from 0"),
        (["audit", "a.html", "--delay", "nan"], "--delay"),
        (["audit", "a.html", "--rules", "hivestuk"], "Did you mean 'hivestuck'?"),
        (["audit", "a.html", "--output", "."], "is a folder"),
        (["audit", "a.html", "--output", "nowhere/report.html"], "There is no folder nowhere"),
        (["audit", "a.html", "--output", "./a.html"], "would overwrite the saved page"),
        (["audit", "missing.html"], "missing.html"),
        (["rules", "HS-999"], "There is no game or rule HS-999"),
        (["rules", "falen grid"], "Did you mean fallen-grid?"),
    ],
)
def test_bad_usage_is_one_line_with_the_way_out(auditor, arguments, message):
    assert message in auditor(*arguments).refusal


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (SourceError("The page says\n[/quote]\x1b[2J no."), "auditor: The page says [/quote][2J no.\n"),
        (KeyboardInterrupt(), "Stopped before the end"),
        (OSError(errno.ENOSPC, "No space left on device", "copies"), "No space left on device: copies"),
        (KeyError("hp"), "A fault in the auditor itself stopped it (KeyError: 'hp')"),
    ],
)
def test_whatever_stops_an_audit_is_one_line(auditor, monkeypatch, error, message):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr("auditor.service.run_audit", fail)
    assert message in auditor("audit", "a.html").refusal


def test_the_debug_variable_lets_the_error_through(auditor, monkeypatch):
    monkeypatch.setenv("AUDITOR_DEBUG", "1")
    with pytest.raises(SourceError):
        auditor("audit", "missing.html")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as an invalid argument")
@pytest.mark.parametrize("arguments", [["--version"], ["rules"], ["rules", "EV-01", "--format", "markdown"]])
def test_a_closed_pipe_is_one_line(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        command = [sys.executable, "-m", "auditor", *arguments]
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "The output was closed" in done.stderr
