from pathlib import Path

from bs4 import BeautifulSoup

from auditor import bundled


def test_the_demo_writes_a_report_for_each_thread_and_keeps_no_copy(auditor, data):
    (data / "auditor.toml").write_text("not even settings")
    run = auditor("demo")
    assert (run.code, run.err) == (0, "")
    reports = list(Path.cwd().glob("*.html"))
    assert len(reports) == len(list((bundled.folder("fixtures") / "demo").glob("*.toml")))
    assert any(str(report) in run.out for report in reports)
    pages = [BeautifulSoup(report.read_text(encoding="utf-8"), "lxml") for report in reports]
    for sight in (".verdict.clean", ".finding.error", ".finding.changed", ".chart"):
        assert any(page.select(sight) for page in pages), sight
    assert [path.name for path in data.iterdir()] == ["auditor.toml"]
