"""A data folder, with short ways to store a thread, rule on it and write a night's digests."""

import json
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from zlib import crc32

from sqlmodel import select

from auditor import bundled
from auditor.demo.threads import FixturePost, as_thread, load_fixture
from auditor.digests import get_digest, recent_digests, write_digests
from auditor.results import ReadingMet, UnknownAbility
from auditor.review.decisions import Judge
from auditor.reviewing import standing
from auditor.scanning.members import enrol
from auditor.scanning.outcome import Outcome, Visit, Watched
from auditor.site import Site
from auditor.store.decisions import add_decision, decisions_on, undo_decision
from auditor.store.tables.columns import storable
from auditor.store.tables.scans import WatchRow
from auditor.thread import Capture, Gap
from auditor.workspace import Workspace

WREN, ASH = "wren@example.org", "ash@example.org"
FIRST_NIGHT = datetime(2025, 3, 1, 3, tzinfo=UTC)
SLIPS, HONEST, DEADLY = "hivestuck-duel-two-slips", "fallen-grid-spar-honest", "fallen-grid-life-or-death-changed-die"

HOSTILE = (
    '<script>x</script><img src=x onerror=x>"\r\nBcc: x@example.org\n'
    "@everyone <@&12> <!channel> [a](https://x.example) \0\ud800"
)
ODD = {
    "readings": (ReadingMet("bp_rounding", "How is a fractional BP rounded?", "down", "BP rounds down", "3"),),
    "unknown_abilities": (UnknownAbility("Feral Shape", "Femi", "3"), UnknownAbility("FERAL SHAPE", "Femi", "5")),
}


@cache
def demo(name, later, edit, onlooker):
    fixture = load_fixture(bundled.folder("fixtures") / "demo" / f"{name}.toml")
    posts = [replace(post, body=post.body.replace(*edit)) if edit else post for post in fixture.posts]
    if onlooker:
        posts.insert(2, FixturePost("77", "A passer-by", posts[1].at, "OOC: good luck, both of you."))
    fixture = replace(fixture, posts=tuple(posts))
    return as_thread(fixture, later), fixture.rules, Site(staff=fixture.staff, dice_bots=fixture.dice_bots)


def failed(title="Lost board", reason="The forum answered 503. Try again later.", state="failed"):
    return Visit(state, title, f"https://forum.example/thread/{crc32(ascii(title).encode())}", None, reason)


def entries(digest, anchor):
    return [entry for section in digest.sections if section.anchor == anchor for entry in section.entries]


def findings(digest):
    return [entry.finding for section in digest.sections for entry in section.entries if entry.finding]


@dataclass
class Nights:
    workspace: Workspace
    run: int = 0
    copies: int = 0

    @property
    def store(self):
        return self.workspace.store

    def configure(self, text):
        self.workspace.data.mkdir(exist_ok=True)
        (self.workspace.data / "auditor.toml").write_text(text, encoding="utf-8")

    def read(self, name, *, later=True, posts=None, gap=False, edit=None, onlooker=False, **changes):
        """Stores a copy of a demo thread, or of its first `posts`."""
        thread, rules, site = demo(name, later, edit, onlooker)
        gaps = (Gap("Page 2 is missing.", None),) if gap else ()
        thread = replace(thread, posts=thread.posts[:posts], gaps=gaps, **changes)
        self.copies += 1
        at = FIRST_NIGHT + timedelta(minutes=self.copies)
        self.store.add(Capture(thread, (), True), started_at=at, taken_at=at, rules=rules, site=site)
        return Visit("read", thread.title, thread.url, thread.key)

    def pretend(self, monkeypatch, each_flag=lambda flag: [flag], **fields):
        """Alters every standing that the digests see, for what no short thread shows."""

        def altered(store, key):
            real = standing(store, key)
            return replace(real, flags=tuple(new for flag in real.flags for new in each_flag(flag)), **fields)

        for module in ("writing", "updating"):
            monkeypatch.setattr(f"auditor.digests.{module}.standing", altered)

    def outcome(self, *watches, **keys):
        """Each watch is its overseers and its visits."""
        self.run += 1
        for overseers, visits in watches:
            for overseer in overseers:
                self._oversee(overseer, visits)
        at = FIRST_NIGHT + timedelta(days=self.run - 1, hours=1)
        watched = (Watched(1, "Arena", "https://forum.example/board/1", tuple(a), tuple(b)) for a, b in watches)
        return Outcome(self.run, at, at + timedelta(minutes=9), tuple(watched), **keys)

    def _oversee(self, overseer, visits):
        """A watch for each visit, so that a test can remove one."""
        with self.store.session(writing=True) as session:
            for key in [visit.key for visit in visits] or [None]:
                name = storable(f"{overseer} {key}")
                if not session.exec(select(WatchRow).where(WatchRow.key == name)).first():
                    watch = WatchRow(key=name, url="", kind="board", from_desk=False, added_by="", added_at=FIRST_NIGHT)
                    watch.overseers = json.dumps([overseer])
                    session.add(watch)
                    session.flush()
                    if key:
                        enrol(session, watch, key, "", FIRST_NIGHT)

    def night(self, *visits, to=WREN, **keys):
        """The digest of one overseer's one watch, if the run wrote one."""
        write_digests(self.workspace, self.outcome(([to] if to else [], visits), **keys))
        return next((get_digest(self.store, one.number) for one in self.listed() if one.run == self.run), None)

    def listed(self):
        return recent_digests(self.store, 100)

    def flags(self, visit):
        return standing(self.store, visit.key).waiting

    def decide(self, visit, act):
        thread = self.store.thread(visit.key)
        add_decision(self.store, thread.number, thread.copies, act, reason="Agreed in chat", by="Wren", at=FIRST_NIGHT)

    def judge(self, visit, flag, *, upheld=False):
        self.decide(visit, Judge(flag.post_id, flag.key, upheld, flag.rule, flag.message))

    def undo(self, visit):
        last = decisions_on(self.store, visit.key)[-1]
        undo_decision(self.store, self.store.thread(visit.key).number, last.number, by="Wren", at=FIRST_NIGHT)
