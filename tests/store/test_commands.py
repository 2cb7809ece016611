import hashlib
import io
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from auditor.cli import main
from auditor.site import Site
from auditor.store import open_store
from auditor.thread import Capture, Page
from tests.evidence.builders import at, edit, post, thread

Run = Callable[..., tuple[int, str]]
TITLE = "[/quote] \x1b[2J../../Fight"
ATTACK = post(1, "Ash", "Strike <1d100=8>")


@pytest.fixture
def run(tmp_path: Path, capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch) -> Run:
    """Runs a command on three copies of a thread, whose one die changed in the second."""
    monkeypatch.chdir(tmp_path)
    later = (edit(ATTACK, "Strike <1d100=71>"), post(2, "Wren", "[b]Ouch\x1b[2J"))
    with open_store(tmp_path / "data") as store:
        for number, posts in enumerate([(ATTACK,), later, later]):
            page = Page("../../evil.html", b"<script>%d</script>" % number)
            capture = Capture(replace(thread(*posts), title=TITLE), (page,), fetched=True)
            store.add(capture, started_at=at(100 + number), taken_at=at(100 + number), rules=None, site=Site())

    def command(*arguments: str) -> tuple[int, str]:
        code = main(["copies", *arguments, "--data", "data"])
        printed = capsys.readouterr()
        assert "\x1b" not in printed.out + printed.err
        return code, printed.out + printed.err

    return command


def test_the_list_and_the_history_show_forum_text_as_text(run: Run) -> None:
    assert "[/quote] [2J../../Fight" in run("list")[1]
    rows = run("history", "1")[1].splitlines()[2:]
    assert [row.strip().split("  ")[-1] for row in rows] == ["first copy", "1 new, 1 edited", "none"]


def test_the_diff_goes_back_to_the_last_copy_that_differs(run: Run) -> None:
    _, text = run("diff", "1")
    assert all(words in text for words in ("From copy 1", "- Strike [1d100: 8]", "+ Strike [1d100: 71]", "+ [b]Ouch"))
    assert "No post differs" in run("diff", "1", "--from", "2", "--to", "3")[1]


def test_an_earlier_copy_is_audited_without_the_later_ones(run: Run) -> None:
    def changes(*arguments: str) -> int:
        report = json.loads(run("audit", "1", "--format", "json", *arguments)[1])
        return sum(finding["verdict"] == "changed" for finding in report["findings"])

    assert (changes("--copy", "1"), changes()) == (0, 1)


def test_the_export_holds_pages_reports_and_true_hashes(run: Run) -> None:
    assert run("export", "1")[0] == 0
    with ZipFile("thread-1-evidence.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sums = [line.split("  ") for line in members.pop("SHA256SUMS").decode().splitlines()]
    assert {name: digest for digest, name in sums} == {
        name: hashlib.sha256(content).hexdigest() for name, content in members.items()
    }
    assert {name for name in members if "page" in name} == {"copy-1/page-1.txt", "copy-2/page-1.txt"}
    assert members["copy-2/page-1.txt"] == b"<script>1</script>"
    assert json.loads(members["report.json"])["history"]["this_copy_hash"] in members["README.txt"].decode()


def test_an_export_overwrites_nothing(run: Run) -> None:
    Path("notes.zip").write_text("mine")
    code, text = run("export", "1", "--output", "notes.zip")
    assert (code, Path("notes.zip").read_text()) == (2, "mine")
    assert "already exists" in text


@pytest.mark.parametrize(
    ("typed", "flags", "gone"), [("\n", (), False), ("", (), False), ("y\n", (), True), ("", ("--yes",), True)]
)
def test_forgetting_asks_first(
    run: Run, monkeypatch: pytest.MonkeyPatch, typed: str, flags: tuple[str, ...], gone: bool
) -> None:
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    run("forget", "1", *flags)
    assert ("No thread is stored" in run("list")[1]) == gone


@pytest.mark.parametrize(
    ("arguments", "way_out"), [(("history", "7"), "auditor copies list"), (("diff", "1", "--to", "0"), "from 1 to 3")]
)
def test_a_wrong_number_is_one_line_with_the_way_out(run: Run, arguments: tuple[str, ...], way_out: str) -> None:
    code, text = run(*arguments)
    assert (code, text.count("\n")) == (2, 1)
    assert way_out in text
