import json
import re
from pathlib import Path

import pytest

from auditor.reporting.formats import Format, render
from auditor.reporting.json_report import document
from auditor.reporting.json_text import indented
from tests.reporting import audits

DOCS = Path(__file__).parents[2] / "docs" / "reports.md"


def test_the_fields_that_other_programs_rely_on():
    report = json.loads(render(audits.disputed(), Format.JSON))
    assert report.items() >= {"schema": 1, "status": "findings", "rules": "hivestuck"}.items()
    assert report["thread"].items() >= {"title": "The salt stair", "platform": "proboards", "url": audits.URL}.items()
    post = {"id": "p1", "author": "saltmarsh", "posted_at": "2024-03-01T11:00:00+00:00", "edited_at": None}
    assert report["posts"][0].items() >= (post | {"check": "checked"}).items()
    assert report["encounters"][0]["winners"] == [audits.MARROW]
    fighter = {"name": audits.MARROW, "account": "saltmarsh", "hp": 12}
    assert report["encounters"][0]["fighters"][0].items() >= fighter.items()
    finding = {"verdict": "error", "category": "wrong-math", "rule": "HS-60", "post_id": "p4", "post_number": 4}
    assert report["findings"][1].items() >= finding.items()
    assert report["findings"][1]["message"].endswith("the post says 19.")


def test_a_vanished_post_keeps_its_id_and_has_no_number():
    gone = json.loads(render(audits.disputed(), Format.JSON))["findings"][-1]
    assert (gone["post_id"], gone["post_number"], gone["change"]["after"]) == ("p99", None, None)


def test_every_object_has_exactly_the_fields_that_the_docs_list():
    written = set()
    for audit in audits.EVERY:
        json.loads(render(audit, Format.JSON), object_hook=lambda fields: written.add(frozenset(fields)))
    table = DOCS.read_text(encoding="utf-8").split("### Objects")[1].split("###")[0]
    documented = {frozenset(re.findall(r"`(\w+)`", row.split("|")[2])) for row in table.strip().splitlines()[2:]}
    assert written == documented


def test_a_game_without_hp_names_its_own_measure():
    [fight] = json.loads(render(audits.without_hp(), Format.JSON))["encounters"]
    assert fight["measure"] == "Evasiveness Score"
    assert fight["fighters"][0].items() >= {"hp": None, "gauge": {"start": 12, "played": 10, "corrected": 8}}.items()
    page = render(audits.without_hp(), Format.HTML)
    assert "Evasiveness Score 10, from 12; 8 once corrected; 1 wound" in page
    assert "HP of" not in page


@pytest.mark.parametrize("audit", audits.EVERY)
def test_the_bytes_are_the_standard_librarys(audit):
    assert render(audit, Format.JSON) == json.dumps(document(audit), indent=2) + "\n"


@pytest.mark.parametrize("codes", [range(0xD800), range(0xD7FF, 0xE001), range(0xE000, 0x110000, 97)])
def test_every_kind_of_character_and_value_is_written_as_that_library_does(codes):
    fields = {"text": "".join(map(chr, codes)), "empty": [{}, (), ""], "others": (None, True, -(10**30), Format.JSON)}
    assert indented(fields) == json.dumps(fields, indent=2)
