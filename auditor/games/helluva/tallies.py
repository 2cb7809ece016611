"""Reads the pools that a post gives in the middle of a fight, and works out whose they are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from auditor.games.helluva.figures import each_is, numbers
from auditor.games.helluva.levels import Level, bare_pairs, level_of, levels, paired_levels
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import MOST_IN_A_ROUND, Pools
from auditor.reading.claims import ReadPost, Span

_OPENS_A_TALLY = frozenset({"AND", "RP", "NUMBER", "ARROW", "DASH", "EQUALS"})  # whatever words come before


@dataclass
class Tally:
    post: ReadPost
    owner: Combatant | None  # None when the words do not say
    levels: dict[int, Level] = field(default_factory=dict)

    @property
    def spans(self) -> list[Span]:
        return list(dict.fromkeys(level.span for level in self.levels.values()))

    @property
    def sure(self) -> bool:
        return all(level.sure for level in self.levels.values())


def tallies(fight: Fight, post: ReadPost, only: Callable[[Span], bool] | None = None) -> list[Tally]:
    """A pool that comes a second time, or under another name, starts a new tally. `only` picks the labelled ones."""
    found: list[Tally] = []
    for level in (level for line in post.lines for level in levels(line)):
        if level.may_be_count or level.span.clause.says("supposing") or _is_table_row(fight, post, level):
            continue
        if _is_former(level.span) or _is_part_of_a_roll(fight, post, level.span) or (only and not only(level.span)):
            continue
        owner = _named_owner(fight, post, level.span)
        if not found or level.pool in found[-1].levels or owner not in (None, found[-1].owner):
            found.append(Tally(post, owner))
        found[-1].levels[level.pool] = level
    for fallback in () if only else (_from_pair, _from_total, _unlabelled, _from_bare_pair):
        found = found or list(fallback(fight, post))
    return found


def _from_bare_pair(fight: Fight, post: ReadPost) -> Iterator[Tally]:
    """As in "broken toe // 6/2": close to the author's last figures, and no pair of dice."""
    author = fight.author(post)
    minors, majors = author.last if author else (None, None)
    if author is None or minors is None or majors is None:
        return
    recent = [one for one in fight.rounds if one.closing.number <= post.number][-1:]
    dice = {figure for one in recent for throw in one.throws for figure in (throw.natural, *throw.totals)}
    for minor, major in (pair for line in post.lines for pair in bare_pairs(line)):
        span = minor.span
        is_near = 0 <= minors - minor.value <= MOST_IN_A_ROUND.minor and major.value <= majors
        is_other = {minor.value, major.value} <= dice or span.claims("hp") or span.clause.says("supposing")
        if is_near and not is_other:
            # After other words it may be a date or a score, so it can only confirm.
            sure = each_is(span.clause.words, span.line, "before_a_tally")
            if not sure and (minor.value, major.value) == (minors, majors):
                continue
            levels_given = {level.pool: replace(level, sure=sure) for level in (minor, major)}
            yield Tally(post, _named_owner(fight, post, span), levels_given)


def _from_pair(fight: Fight, post: ReadPost) -> Iterator[Tally]:
    """As in "HP 6/2", where the second figure is too small to be what the first is out of."""
    for claim in post.claims("hp"):
        named, pair = _named_owner(fight, post, claim), paired_levels(claim)
        owner = named or fight.author(post)
        if not pair or owner is None or claim.clause.says("supposing"):
            continue
        minor, major = (level.value for level in pair)
        if major <= (owner.last[1] or 0) and (minor > major or owner.profile.pairs_pools):
            yield Tally(post, named, dict(enumerate(pair)))


def _from_total(fight: Fight, post: ReadPost) -> Iterator[Tally]:
    """A total such as "HP 9/10" tells the Minors left, in a fight without Majors."""
    author = fight.author(post)
    minor, major = author.last if author else (None, None)
    if author is None or minor is None or major is None or fight.casual != (True,):
        return
    for claim in post.claims("hp")[:1]:
        figure, out_of = level_of(claim.tokens)
        if out_of == author.life.start and figure >= major and _named_owner(fight, post, claim) in (None, author):
            yield Tally(post, None, {0: Level(0, figure - major, None, claim, sure=True)})


def _unlabelled(fight: Fight, post: ReadPost) -> Iterator[Tally]:
    """As in "a Minor, so she is down to 4"."""
    author, kinds = fight.author(post), {token.type for line in post.lines for token in line.tokens}
    if author is None or "MAJOR" in kinds or not ("MINOR" in kinds or post.says("hurt", in_story=True)):
        return
    for claim in post.claims("left")[-1:]:
        [figure], last = numbers(claim.tokens), author.last[0]
        is_near = last is not None and 0 <= last - figure <= MOST_IN_A_ROUND.minor
        if is_near and claim.end == claim.clause.tokens[-1].end and not claim.sentence.find("YOU"):
            yield Tally(post, None, {0: Level(0, figure, None, claim, sure=claim.says("goes_down"))})


def _is_former(span: Span) -> bool:
    """The first half of "from Min 5 to Min 4"."""
    return span.follows("FROM") and span.precedes("TO")


def _is_part_of_a_roll(fight: Fight, post: ReadPost, span: Span) -> bool:
    """As "5 Min" is in "def 3+2 = 5 Min 7"."""
    rolls = (roll for throw in fight.throws[post] for roll in throw.spans if roll.line is span.line)
    return bool(span.claims("pool")) and any(span.start < roll.end < span.end for roll in rolls)


def _is_table_row(fight: Fight, post: ReadPost, level: Level) -> bool:
    """As in "minor 8, the face cut"."""
    side_dice = (one.roll for one in fight.throws_just_before(post) if one.roll.sides != 20)
    return not level.sure and any(roll.total == level.value for roll in side_dice)


def _named_owner(fight: Fight, post: ReadPost, span: Span) -> Combatant | None:
    author = fight.author(post)
    for token in span.before[:4]:
        if token.type == "NAME":
            return fight.named(token.meaning)
        if token.type in ("YOU", "ME") and author:
            return author if token.type == "ME" else fight.rival(author)
        if token.type in ("STOP", "NUMBER", "COMMA"):
            break
    return None


def fitting(fighter: Combatant, tally: Tally, lost: set[Pools]) -> set[Pools]:
    """Those of the losses that lead from the last tally to this one."""

    def leads_there(loss: Pools, pool: int, level: Level) -> bool:
        last = fighter.last[pool]
        return last is None or max(0, last - loss[pool]) == level.value

    return {loss for loss in lost if all(leads_there(loss, pool, level) for pool, level in tally.levels.items())}


def counted_up(tally: Tally) -> Tally | None:
    """The same figures, if "2/6" is injuries taken rather than injuries left."""
    if any(level.out_of is None for level in tally.levels.values()):
        return None
    flipped = {pool: replace(level, value=(level.out_of or 0) - level.value) for pool, level in tally.levels.items()}
    return Tally(tally.post, tally.owner, flipped)


def may_be_talk(tally: Tally) -> bool:
    """Words that no tally needs lead up to it, as in "next hit puts me on Min 6", or another figure follows it."""
    first = min(tally.spans, key=lambda span: (tally.post.lines.index(span.line), span.start))
    lead = takewhile(lambda token: token.type not in _OPENS_A_TALLY, reversed(first.lead_up.tokens))
    words = [token for token in lead if token.type == "WORD"]
    told = any(not first.line.is_cue(word, "tallying") for word in words)
    runs_on = any(span.line.plain[span.end :].lstrip().startswith((">", "~", "..")) for span in tally.spans)
    return told or runs_on or any(span.sentence.says("other_time") for span in tally.spans)


def stray_figures(tally: Tally) -> Iterator[int]:
    """Numbers after it in its sentence, as in "Min 8, make that 7"."""
    for span in tally.spans:
        later = (claim for claim in span.sentence.claims("number", "signed") if claim.start >= span.end)
        yield from (figure for claim in later for figure in numbers(claim.tokens))
