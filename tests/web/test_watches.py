from dataclasses import replace

import pytest

from auditor.demo.forum import Forum
from auditor.scanning.watches import list_watches
from tests.review.cases import FERRY
from tests.web.desks import soup, until, words


def scan(desk):
    desk.send_form("/scans")
    until(lambda: "Under way" not in words(desk.get("/watches")))


def test_a_watch_is_added_changed_and_removed(desk, forum):
    desk.send_form("/watches", url=forum.publish(FERRY), overseers="wren@forum.example; ash@forum.example")
    assert len(list_watches(desk.store)[0].overseers) == 2
    desk.send_form("/watches/1", overseers="ash@forum.example", rules="hivestuck", minutes="30")
    (watch,) = list_watches(desk.store)
    assert (watch.overseers, watch.rules, watch.every_minutes) == (("ash@forum.example",), "hivestuck", 30)
    assert "Nothing is watched yet" in words(desk.send_form("/watches/1/remove"))


@pytest.mark.parametrize("fields", [{"url": "the arena"}, {"overseers": "wren"}, {"minutes": "1"}, {"minutes": "ten"}])
def test_a_mistyped_watch_is_refused_and_stays_in_the_form(desk, forum, fields):
    answer = desk.send_form("/watches", **{"url": forum.publish(FERRY), **fields})
    ((name, typed),) = fields.items()
    assert (answer.status_code, soup(answer).find("input", {"name": name})["value"]) == (400, typed)
    assert list_watches(desk.store) == []


def test_a_watch_from_the_desk_reaches_no_private_host(desk):
    with Forum() as private:
        desk.send_form("/watches", url=private.publish(FERRY))
        scan(desk)
        assert "Could not read everything" in words(desk.get("/watches"))
        assert "private network" in words(desk.get("/watches/1"))
        assert private.requests == []


def test_a_title_stays_text_in_the_watches_and_the_digests(desk, forum):
    desk.send_form("/watches", url=forum.publish(replace(FERRY, title="<img id=planted> @everyone")))
    scan(desk)
    for path in ("/watches", "/watches/1", "/digests/1", "/digests/1/download"):
        shown = soup(desk.get(path))
        assert ("<img id=planted>" in shown.get_text(), shown.find(id="planted")) == (True, None), path
