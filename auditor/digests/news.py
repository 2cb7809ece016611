"""What is news to one overseer: a thread's standing, set against what they have been told."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from auditor.digests.facts import Coverage, Item, Met, Part, Why
from auditor.digests.shape import Topic
from auditor.reporting.plain import join
from auditor.results import Verdict
from auditor.review.decisions import Decision, Judge
from auditor.standing import Flag, Result, Standing

FINDING, RESULT, GAP = "finding:", "result", "gap"
PASSED = "passed"  # staff had confirmed the finding before this overseer first heard of the thread
GRAVITY = list(Verdict)

_ITEM = TypeAdapter(Item)


@dataclass(frozen=True, slots=True)
class Known:
    """A stored thread as it is now."""

    standing: Standing
    since: datetime  # its first copy
    dismissals: Mapping[str, int]
    pinned: Collection[str]  # the settings that staff have settled already


def dismissals(decisions: Sequence[Decision]) -> dict[str, int]:
    """Each finding whose last ruling was a dismissal, lapsed or not, and that decision's number.

    A standing cannot say, since it forgets a dismissed finding once its post is put right.
    """
    rulings = ((one.act, one.number) for one in decisions if not one.undone_at)
    last = {act.finding: 0 if act.upheld else number for act, number in rulings if isinstance(act, Judge)}
    return {finding: number for finding, number in last.items() if number}


def shows_all(standing: Standing) -> bool:
    """Only then does a finding's absence mean anything."""
    return standing.complete and bool(standing.results)


class Memory:
    """What one overseer has been told, and what the digest in hand adds to it."""

    def __init__(self, told: Mapping[Topic, str]) -> None:
        self.added: dict[Topic, str] = {}
        self._anywhere = {topic for _, topic in told}
        self._by_thread: dict[int, dict[str, str]] = {}
        for (thread, topic), value in told.items():
            self._by_thread.setdefault(thread, {})[topic] = value

    def fill(self, part: Part, known: Known) -> Part:
        standing = known.standing
        items = tuple(self._items(known))
        named = {item.key for item in items}
        earlier = {flag.key: flag.upset for flag in standing.waiting if flag.key not in named}
        part = replace(part, rules=standing.rules, game=standing.game_title, items=items, earlier=earlier)
        if part.state == "skipped":
            return part
        if standing.finished and standing.complete and not standing.graded:
            result = " ".join(_in_words(one) for one in standing.results if one.winners)
            is_news = self._told(standing).get(RESULT) != result
            part = replace(part, result=result, result_is_news=self._tell(standing, RESULT, result, is_news))
        if part.state != "read":
            return part
        readings, abilities = tuple(self._readings(known)), tuple(self._abilities(standing))
        return replace(part, coverage=self._coverage(known), readings=readings, abilities=abilities)

    def _told(self, standing: Standing) -> dict[str, str]:
        return self._by_thread.get(standing.number, {})

    def _tell(self, standing: Standing, topic: str, value: str, is_news: bool = True) -> bool:
        if is_news:
            self.added[standing.number, topic] = value
        return is_news

    def _items(self, known: Known) -> Iterator[Item]:
        standing, told = known.standing, self._told(known.standing)
        before = {
            topic.removeprefix(FINDING): _ITEM.validate_json(value)
            for topic, value in told.items()
            if topic.startswith(FINDING) and value != PASSED
        }
        flags = {flag.key: flag for flag in standing.flags if flag.verdict is not Verdict.NOTE}
        over = [
            item
            for key, item in before.items()
            if shows_all(standing) and key not in flags and item.why != "resolved"
            if key not in standing.dismissed and known.dismissals.get(key, item.lapsed) == item.lapsed
        ]
        # A wrong figure that is edited into another wrong figure makes a new finding, and resolves nothing.
        places = {(item.post_id, item.rule) for item in over}
        replaced = set()
        for key, flag in flags.items():
            if key not in before and flag.confirmed and (not told or told.get(FINDING + key) == PASSED):
                self._tell(standing, FINDING + key, PASSED, FINDING + key not in told)
            elif why := _why(flag, before.get(key), known):
                if why in ("new", "back") and (flag.post_id, flag.rule) in places:
                    why = "replaces"
                    replaced.add((flag.post_id, flag.rule))
                yield self._remember(standing, _item(flag, why, known), before.get(key))
        for item in over:
            resolved = self._remember(standing, replace(item, why="resolved"), None)
            if (item.post_id, item.rule) not in replaced:
                yield resolved

    def _remember(self, standing: Standing, item: Item, before: Item | None) -> Item:
        gravest = min(item.verdict, (before or item).verdict, key=GRAVITY.index)
        kept = replace(item, verdict=gravest, message="", author="", favours=None)
        self._tell(standing, FINDING + item.key, _ITEM.dump_json(kept).decode())
        return item

    def _coverage(self, known: Known) -> Coverage:
        standing, told = known.standing, self._told(known.standing)
        replayed = bool(standing.results and standing.checked + standing.partial)
        gap, told_gap = standing.unchecked or int(not replayed), int(told.get(GAP, 0))
        # An incomplete copy is mailed as a failure, and what it leaves unchecked says nothing of the thread.
        if standing.complete:
            self._tell(standing, GAP, str(gap), told.get(GAP) != str(gap))
        return Coverage(
            complete=standing.complete,
            checked=standing.checked,
            partial=standing.partial,
            unchecked=standing.unchecked,
            replayed=replayed,
            since=known.since,
            notes=sum(flag.verdict is Verdict.NOTE for flag in standing.flags),
            confirmed=sum(flag.confirmed for flag in standing.flags),
            dismissed=len(standing.dismissed),
            news=standing.complete and gap > told_gap,
        )

    def _readings(self, known: Known) -> Iterator[Met]:
        for met in known.standing.readings:
            if met.setting not in known.pinned:
                found = self._met(known.standing, "reading", met.setting, 1)
                yield replace(found, question=met.question, reading=met.reading, meaning=met.meaning)

    def _abilities(self, standing: Standing) -> Iterator[Met]:
        times = Counter(ability.name.casefold() for ability in standing.unknown_abilities)
        for folded, name in {one.name.casefold(): one.name for one in standing.unknown_abilities}.items():
            yield self._met(standing, "ability", name, times[folded])

    def _met(self, standing: Standing, kind: str, name: str, times: int) -> Met:
        """It is news once, in whichever thread."""
        topic = f"{kind}:{standing.rules}:{name.casefold()[:200]}"
        return Met(topic, name, times, self._tell(standing, topic, "", topic not in self._anywhere))


def _why(flag: Flag, before: Item | None, known: Known) -> Why | None:
    if before is None:
        return "new"
    if not known.standing.complete:  # a missing page alters what the rest seems to show
        return None
    if before.why == "resolved":
        return "back"
    if known.dismissals.get(flag.key, before.lapsed) != before.lapsed:
        return "lapsed"
    if GRAVITY.index(flag.verdict) < GRAVITY.index(before.verdict):
        return "graver"
    return "stakes" if (flag.upset, flag.death) != (before.upset, before.death) else None


def _item(flag: Flag, why: Why, known: Known) -> Item:
    return Item(
        why=why,
        key=flag.key,
        verdict=flag.verdict,
        rule=flag.rule,
        post_id=flag.post_id,
        post_number=flag.post_number,
        posted_at=flag.posted_at,
        url=flag.url,
        author=flag.author,
        message=flag.message,
        favours=flag.favours,
        upset=flag.upset,
        death=flag.death,
        confirmed=flag.confirmed,
        lapsed=known.dismissals.get(flag.key, 0),
    )


def _in_words(result: Result) -> str:
    dead = f" Dead, as played: {join(result.dead)}." if result.dead else ""
    return f"{result.kind[:1].upper()}{result.kind[1:]} won by {join(result.winners)}.{dead}"
