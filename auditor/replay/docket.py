"""Everything that a replay has to say about a thread: findings, and what was and was not checked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from sys import intern

from auditor.reading.claims import ReadPost, Span, excerpt_of
from auditor.reading.lettering import ordinary
from auditor.reading.lines import plain
from auditor.reading.vocabulary import Vocabulary
from auditor.results import (
    Aftermath,
    Check,
    Encounter,
    Excerpt,
    Fact,
    Finding,
    PostResult,
    ReadingMet,
    Skipped,
    Sum,
    UnknownAbility,
    Verdict,
)
from auditor.rules import Rule
from auditor.thread import Thread

_RUN_OF_ERRORS = 4  # posts


@dataclass(slots=True)
class Record:
    """What is known of one post."""

    turn: bool = False
    verified: bool = False
    opening: bool = False
    skipped: list[Skipped] = field(default_factory=list)
    read: list[tuple[str, Excerpt]] = field(default_factory=list)
    facts: dict[str, Fact] = field(default_factory=dict)
    roll_labels: list[str] = field(default_factory=list)

    @property
    def check(self) -> Check:
        if self.verified:
            return Check.PARTIAL if self.skipped else Check.CHECKED
        return Check.UNCHECKED if self.turn else Check.NO_ACTION


@dataclass(frozen=True, slots=True)
class Gain:
    fighter: str
    amount: str | None = None


class Docket:
    def __init__(
        self, thread: Thread, posts: Sequence[ReadPost], rules: Mapping[str, Rule], vocabulary: Vocabulary
    ) -> None:
        self.thread, self.posts, self._rules, self._vocabulary = thread, posts, rules, vocabulary
        self.number_of = {post.post.id: post.number for post in posts}
        self.records: dict[ReadPost, Record] = defaultdict(Record)
        self.findings: list[Finding] = []
        self.encounters: list[Encounter] = []
        self.readings: dict[tuple[str, str], ReadingMet] = {}
        self.unknown_abilities: dict[tuple[str, str], UnknownAbility] = {}
        self.limits: list[str] = []
        self.aftermaths: list[Aftermath] = []  # of this thread's fights
        self.elsewhere: Sequence[Aftermath] = ()  # of the site's other threads
        self._reported: set[Hashable] = set()
        self._saying: dict[tuple[str, bool], list[ReadPost]] = {}
        after_gaps = {gap.before_post for gap in thread.gaps}
        self.after_gap = [post for post in posts if post.post.id in after_gaps]
        cut = (post for post in posts if any(line.excess and line.excess.hides_figures for line in post.lines))
        self._after_unread = [*self.after_gap, *cut]

    def title_says(self, cue: str) -> bool:
        return self._vocabulary.cue(cue).search(plain(ordinary(self.thread.title))) is not None

    def before(self, post: ReadPost, count: int) -> Sequence[ReadPost]:
        return self.posts[max(0, post.number - 1 - count) : post.number - 1]

    def after(self, post: ReadPost, count: int) -> Sequence[ReadPost]:
        return self.posts[post.number : post.number + count]

    def between(self, first: ReadPost, last: ReadPost) -> Sequence[ReadPost]:
        """Without either of them."""
        return self.posts[first.number : last.number - 1]

    def posts_saying(self, cue: str, first: int, last: int, *, in_story: bool = False) -> list[ReadPost]:
        """Among the posts with these numbers. The thread is searched once, however many fights in it ask."""
        if (cue, in_story) not in self._saying:
            self._saying[cue, in_story] = [post for post in self.posts if post.says(cue, in_story=in_story)]
        return [post for post in self._saying[cue, in_story] if first <= post.number <= last]

    def verified(self, post: ReadPost) -> None:
        self.records[post].verified = True

    def checked(self, post: ReadPost, meaning: str, span: Span) -> None:
        """These words were read, and held to the rules."""
        self.read(post, meaning, span)
        self.verified(post)

    def skip(self, post: ReadPost, reason: str, span: Span | None = None) -> None:
        skipped = Skipped(reason, span.excerpt if span else None)
        if skipped not in self.records[post].skipped:
            self.records[post].skipped.append(skipped)

    def cannot_follow(self, post: ReadPost, reason: str, span: Span | None = None) -> None:
        """The post looks like a turn, and is left unchecked."""
        self.records[post].turn = True
        self.skip(post, reason, span)

    def read(self, post: ReadPost, meaning: str, span: Span) -> None:
        entry, read = _shared_entry(meaning, span.line.source.text, span.start, span.end), self.records[post].read
        if entry not in read:
            read.append(entry)

    def lock(self, post: ReadPost, fact: Fact) -> None:
        self.records[post].facts.setdefault(fact.name, _shared_fact(fact))

    def limit(self, text: str) -> None:
        if text not in self.limits:
            self.limits.append(text)

    def report(
        self,
        post: ReadPost,
        verdict: Verdict,
        rule: str,
        message: str,
        spans: Iterable[Span] = (),
        *,
        working: Sum | None = None,
        gain: Gain | None = None,
        once: Hashable | None = None,
    ) -> None:
        """Records a finding. Findings that share `once` are one slip repeated, so only the first is kept."""
        if once is not None and (rule, once) in self._reported:
            return
        self._reported.add((rule, once))
        if verdict is Verdict.ERROR and self._rules[rule].implied:
            verdict = Verdict.QUESTION
        if verdict is Verdict.ERROR and any(first.number <= post.number for first in self._after_unread):
            verdict, message = Verdict.QUESTION, f"{message} A part of the thread that was not read may explain it."
        self.records[post].verified |= verdict is not Verdict.NOTE
        excerpts = [span.excerpt for span in spans]
        if not excerpts and post.post.roll:
            excerpts = [Excerpt(str(post.post.roll), 0, len(str(post.post.roll)))]
        finding = Finding(
            verdict,
            self._rules[rule].category,
            rule,
            self._rules[rule].text,
            post.post.id,
            post.post.author,
            message,
            post.post.url,
            tuple(dict.fromkeys(excerpts)),
            working,
        )
        self.findings.append(replace(finding, favours=gain.fighter, gain=gain.amount) if gain else finding)

    def doubt_runs_of_errors(self) -> None:
        """When most of one player's turns seem wrong, it is likelier that their way of writing was misread."""
        turns = Counter(post.post.author for post, record in self.records.items() if record.verified)
        faulted = Counter(
            author for author, _ in {(one.author, one.post_id) for one in self.findings if one.verdict is Verdict.ERROR}
        )
        misread = {author for author, count in faulted.items() if count >= _RUN_OF_ERRORS and 2 * count > turns[author]}
        reason = "So many of this player's posts differ that they may have been misread."
        self._doubt(lambda finding: finding.author in misread, reason)

    def doubt_errors_in(self, posts: Iterable[ReadPost], reason: str) -> None:
        """Turns them into questions."""
        ids = {post.post.id for post in posts}
        self._doubt(lambda finding: finding.post_id in ids, reason)

    def _doubt(self, applies: Callable[[Finding], bool], reason: str) -> None:
        for at, finding in enumerate(self.findings):
            if finding.verdict is Verdict.ERROR and applies(finding):
                self.findings[at] = finding.doubted(reason)

    def has_finding(self, post: ReadPost) -> bool:
        return any(found.post_id == post.post.id and found.verdict is not Verdict.NOTE for found in self.findings)

    def results(self) -> tuple[PostResult, ...]:
        """Asked for once, at the end: each takes the place of its post's record and claims."""
        return tuple(self._result(post) for post in self.posts)

    def _result(self, post: ReadPost) -> PostResult:
        record = self.records[post]
        for line in post.lines:
            understood = line.unread and any(excerpt.line == line.source.text for _, excerpt in record.read)
            if line.excess:
                self.skip(post, line.excess.reason, line.whole)
            elif line.unread and not understood and (record.turn or record.opening or not line.aside):
                self.skip(post, "This line looks like mechanics and could not be read.", line.whole)
            line.claims = ()
        del self.records[post]
        rolls = len(post.post.rolls)
        labels = [*record.roll_labels, *[""] * rolls][:rolls]
        return PostResult(
            post.post,
            post.number,
            record.check,
            tuple(record.skipped),
            tuple(record.read),
            tuple(record.facts.values()),
            tuple(labels),
            record.opening,
        )


@lru_cache(maxsize=4096)
def _shared_fact(fact: Fact) -> Fact:
    """A long thread has the same few over and over."""
    return fact


@lru_cache(maxsize=4096)
def _shared_entry(meaning: str, line: str, start: int, end: int) -> tuple[str, Excerpt]:
    """Most of what is read stands in lines that repeat."""
    return intern(meaning), excerpt_of(line, start, end)
