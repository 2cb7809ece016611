import subprocess
import sys

import pytest

from auditor.demo.threads import pages, parse_fixture
from tests.sources.samples import fixture, read_html, totals


@pytest.fixture
def inspect(tmp_path):
    def run(html, *arguments):
        (tmp_path / "saved.html").write_text(html, encoding="utf-8")
        command = [
            sys.executable,
            "-c",
            "from auditor.cli import main; exit(main())",
            "inspect",
            "saved.html",
            *arguments,
        ]
        return subprocess.run([*command, "--data", "data"], cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_it_shows_what_was_read_and_writes_a_page_for_a_bug_report(inspect, tmp_path):
    [page] = pages(
        fixture("proboards", "HP: 12/20\n[bold red]no markup[/nothing] \x1b[2J", "[roll=1d8]?Ab3x_Y9z[/roll]")
    )
    done = inspect(page, "--anonymise", "report")
    assert done.returncode == 0, done.stderr
    for words in ("Post 1 by Marrow Finch", "1d100: total 1", "[bold red]no markup[/nothing] [2J"):
        assert words in done.stdout
    assert "1d8: present, value unreadable, key Ab3x_Y9z" in done.stdout
    assert totals(read_html([(tmp_path / "report" / "page-1.html").read_text(encoding="utf-8")])) == [1, None, 2]
    assert "not empty" in inspect(page, "--anonymise", "report").stderr


def test_it_shows_what_each_phrase_was_taken_for(inspect):
    turn = "[[post]]\nauthor = '{}'\ndice = '2d6: 6 3'\nbody = 'Damage dealt: 3'\n"
    [page] = pages(parse_fixture(turn.format("Vex") + turn.format("Oro")))
    assert '"Damage dealt: 3" as damage dealt' in inspect(page, "--rules", "hivestuck").stdout


def test_a_page_that_cannot_be_read_is_still_anonymised(inspect, tmp_path):
    done = inspect("<html><body><p class='odd-theme'>Odalys</p></body></html>", "--anonymise", "report")
    written = (tmp_path / "report" / "page-1.html").read_text(encoding="utf-8")
    assert (done.returncode, "odd-theme" in written, "Odalys" in written) == (2, True, False)
