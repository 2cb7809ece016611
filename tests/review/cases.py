"""A stored thread that staff decide on."""

from dataclasses import replace
from datetime import UTC, datetime

from auditor import bundled
from auditor.demo.threads import as_thread, load_fixture
from auditor.review.decisions import Judge
from auditor.review.rewording import rewording
from auditor.reviewing import review
from auditor.site import Site
from auditor.store.decisions import add_decision, undo_decision
from auditor.thread import Capture

DEMO = bundled.folder("fixtures") / "demo"
FERRY = load_fixture(DEMO / "hivestuck-duel-two-slips.toml")  # errors in posts 5 and 10
SIGNAL_BOX = load_fixture(DEMO / "fallen-grid-life-or-death-changed-die.toml")  # post 9 changes; an error in post 11
SPAR = load_fixture(DEMO / "fallen-grid-spar-honest.toml")


def edited(fixture, number, old, new):
    posts = list(fixture.posts)
    assert old in posts[number - 1].body
    posts[number - 1] = replace(posts[number - 1], body=posts[number - 1].body.replace(old, new))
    return replace(fixture, posts=tuple(posts))


class Case:
    def __init__(self, store, fixture, later=True):
        self.store = store
        self.scan(fixture, later)

    def scan(self, fixture, later=True):
        thread, now = as_thread(fixture, later), datetime.now(UTC)
        site = Site(staff=fixture.staff, dice_bots=fixture.dice_bots)
        self.key = thread.key
        self.store.add(Capture(thread, (), True), started_at=now, taken_at=now, rules=fixture.rules, site=site)

    @property
    def audit(self):
        return review(self.store, self.key)

    @property
    def found(self):
        numbers = {result.post.id: result.number for result in self.audit.posts}
        return [(one.verdict.value, numbers.get(one.post_id)) for one in self.audit.findings if one.verdict != "note"]

    @property
    def forces(self):
        return [one.force.value for one in self.audit.record]

    def post(self, number):
        result = self.audit.posts[number - 1]
        return result.read_as or result.post

    def decide(self, act, at=None):
        thread = self.store.thread(self.key)
        when = at or datetime.now(UTC)
        add_decision(self.store, thread.number, thread.copies, act, reason="Looked at it", by="Wren", at=when)

    def judge(self, number, *, upheld):
        finding = next(one for one in self.audit.findings if one.post_id == self.post(number).id)
        self.decide(Judge(finding.post_id, finding.key, upheld, finding.rule, finding.message))

    def reword(self, number, old, new):
        line = next(line.text for line in self.post(number).lines if old in line.text)
        self.decide(rewording(self.post(number), line, line.replace(old, new)))

    def undo(self, number=None):
        number = number or self.audit.record[-1].number
        undo_decision(self.store, self.store.thread(self.key).number, number, by="Ash", at=datetime.now(UTC))
