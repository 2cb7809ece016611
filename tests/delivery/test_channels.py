"""The real apprise, with its requests caught before they leave."""

import json
import logging
import re
import sys
from dataclasses import replace

import pytest
import requests

from auditor.delivery import send_waiting
from tests.digests.nights import HOSTILE, SLIPS, failed, findings

# One of apprise's own plugins imports it.
pytestmark = pytest.mark.filterwarnings("ignore:'imghdr' is deprecated")

SECRET = "s3cretT0ken" * 3
DISCORD = f"discord://{'1' * 18}/{SECRET}"
SLACK = f"slack://T1JJ3T3L2/A1BRTD4JD/{SECRET}/"
DESK = '[desk]\nurl = "https://desk.example.org"'


class Posted(list):
    status = 200

    @property
    def texts(self):
        return [payload["content"] for payload in self]


@pytest.fixture
def posted(monkeypatch):
    caught = Posted()

    def send(_adapter, request, **_keys):
        caught.append(json.loads(request.body))
        response = requests.Response()
        response.status_code, response._content, response.request, response.url = (
            caught.status,
            b"ok",
            request,
            request.url,
        )
        return response

    monkeypatch.setattr("requests.adapters.HTTPAdapter.send", send)
    monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)
    return caught


def channel(nights, url=DISCORD, more=""):
    nights.configure(f'[channels]\nstaff = "{url}"\n{more}')


@pytest.mark.parametrize(
    "url", [DISCORD, f"{DISCORD}?format=markdown", SLACK, f"{SLACK}?blocks=yes", f"{SLACK}?format=markdown"]
)
def test_a_title_pings_nobody_and_makes_no_link(nights, posted, url):
    channel(nights, url)
    title = f"&lt;!here&gt; ||x|| {HOSTILE}"
    nights.night(
        nights.read(SLIPS, posts=5, title=title),
        replace(failed(title, title), url="https://forum.example/@here/<!here>"),
        to="staff",
    )
    assert send_waiting(nights.workspace).problems == ()
    (payload,) = posted
    sent = json.dumps(payload, ensure_ascii=False).replace("\\\\", "")
    assert "＠everyone" in sent
    assert "HS-61" in sent
    assert re.findall(r"@|<(?!http)|&lt;|\|\||\]\(|https://x\.|\\nBcc|mentions", sent) == []


@pytest.mark.parametrize("desk", ["", DESK])
def test_a_flood_fits_discord_and_every_finding_can_be_reached(nights, posted, monkeypatch, desk):
    channel(nights, more=desk)
    nights.pretend(
        monkeypatch, lambda flag: [replace(flag, key=f"k{n}", message=f"#{n}# {'🎲' * 400}") for n in range(5)]
    )
    duel = nights.read(SLIPS, posts=5)
    for _ in range(6):
        nights.night(duel, to="staff")
        send_waiting(nights.workspace)
    assert max(len(text.encode("utf-16-le")) // 2 for text in posted.texts) <= 2000
    if desk:
        (text,) = posted.texts
        assert re.search(r"more did not fit.*\n.*https://desk.example.org/digests/1$", text)
    else:
        assert re.findall(r"#(\d)#", "".join(posted.texts)) == list("01234")
    assert findings(nights.night(duel, to="staff")) == []


def test_a_service_that_takes_little_gets_the_message_in_pieces(nights, posted, monkeypatch):
    monkeypatch.setattr("apprise.plugins.discord.NotifyDiscord.body_maxlen", 160)
    channel(nights)
    nights.night(nights.read(SLIPS), to="staff")
    send_waiting(nights.workspace)
    assert max(map(len, posted.texts)) <= 160
    assert re.findall(r"HS-\d+", " ".join(posted.texts)) == ["HS-33", "HS-61"]


def test_a_failing_channel_waits_and_its_url_stays_secret(nights, posted, inbox, caplog):
    caplog.set_level(logging.DEBUG)
    posted.status = 500
    channel(nights, more=inbox.settings())
    nights.night(failed(), to="staff")
    nights.night(failed())
    delivery = send_waiting(nights.workspace)
    assert (delivery.sent, delivery.waiting, len(posted)) == (1, 1, 1)
    stored = b"".join(path.read_bytes() for path in nights.workspace.data.glob("auditor.db*"))
    assert SECRET not in f"{delivery} {caplog.text} {nights.workspace.settings()} {stored}"
    posted.status = 200
    assert send_waiting(nights.workspace).sent == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("", "There is no channel staff"),
        (f'[channels]\nstaff = "nonsense://{SECRET}"', "cannot use the URL of the channel staff"),
    ],
)
def test_a_channel_that_is_gone_or_mistyped_is_explained(nights, posted, settings, words):
    nights.configure(settings)
    nights.night(failed(), to="staff")
    (problem,) = send_waiting(nights.workspace).problems
    assert (words in problem, SECRET in problem, posted) == (True, False, [])


def test_without_apprise_the_way_out_is_named(nights, posted, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    channel(nights)
    nights.night(failed(), to="staff")
    assert "pip install apprise" in send_waiting(nights.workspace).problems[0]
