"""Replays one pair's passages, from the match-up to the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from auditor.games.halcyon.ranks import WORTH, take_trait
from auditor.games.halcyon.reading.events import Ending, Level, Passage, Trait
from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.rounds import play_round
from auditor.games.halcyon.state import Cat, Duel
from auditor.games.halcyon.talk import may_be_talk
from auditor.reading.claims import ReadPost
from auditor.replay.afterthoughts import afterthought
from auditor.replay.docket import Gain
from auditor.results import Fact, Origin, Stat, Sum, Verdict


def play_duel(duel: Duel, passages: Sequence[Passage], is_log: Callable[[ReadPost], bool]) -> None:
    first_round = next((passage.post for passage in passages if passage.blows), None)
    amended = {passage.post for passage in passages if passage.amends}
    duel.numbered = any(passage.number and passage.blows for passage in passages)
    for passage in passages:
        by_staff = is_log(passage.post)
        for trait in _first_mentions(passage):
            take_trait(duel, passage.post, trait, by_staff=by_staff)
        if passage.breaks:
            duel.lose_track()
            duel.number = None
        elif not duel.rounds and not passage.blows:
            _open(duel, passage, first_round, by_staff=by_staff)
        elif by_staff and passage.amends and not _is_next_round(duel, passage):
            _amend(duel, passage)
        elif by_staff and not _is_retold(duel, passage):
            if not duel.rounds:
                opening = passage.events[: passage.events.index(passage.blows[0])]
                _open(duel, replace(passage, events=opening), None, by_staff=True)
            play_round(duel, passage)
        if by_staff and passage.blows and passage.post not in amended and afterthought(passage.post):
            for cat in duel.cats:  # a note that was not understood may have changed anything
                cat.hp_firm = False
                cat.doubt()
        _end(duel, passage, by_staff=by_staff)
    _close(duel)


def _first_mentions(passage: Passage) -> list[Trait]:
    """The match-up comes first. Talk about it afterwards is easily given to the wrong cat."""
    first: dict[tuple[str, str, bool], Trait] = {}
    for event in passage.events:
        if isinstance(event, Trait):
            first.setdefault((event.cat, event.stat, event.rank is None), event)
    return list(first.values())


def _open(duel: Duel, passage: Passage, first_round: ReadPost | None, *, by_staff: bool) -> None:
    post, docket = passage.post, duel.bout.docket
    edited_at, began = post.post.edited_at, first_round and first_round.post.posted_at
    # Staff may keep the match-up post up to date with the current HP.
    kept_current = bool(edited_at and began and edited_at > began)
    given: set[Cat] = set()
    for level in passage.levels:
        if level.cat is None or level.figure.value <= 0 or not (by_staff or level.figure.span.find("HP")):
            continue
        cat = duel.cat(level.cat)
        if cat in given or (by_staff and cat.hp and cat.hp_firm and may_be_talk(level)):
            # A second figure may be a rule, a stopping point or the real HP
            cat.hp.add(level.figure.value)
            continue
        if cat.hp and (level.before_roll or not by_staff):
            continue
        start = level.full if kept_current and level.full else level.figure.value
        _compare_with_sheet(duel, post, cat, level, start)
        given.add(cat)
        cat.life.start, cat.otherwise = None, cat.hp if cat.hp_firm else set()
        cat.life.begin(start)
        cat.hp, cat.hp_firm = {start}, by_staff and not kept_current
        docket.records[post].opening = True
        docket.read(post, f"{cat.name}'s starting HP", level.figure.span)
        docket.lock(post, Fact(f"{cat.name}'s starting HP", str(start), "HC-08", level.figure.span.excerpt))


def _compare_with_sheet(duel: Duel, post: ReadPost, cat: Cat, level: Level, start: int) -> None:
    approved = cat.sheet.stats.get("hp") if cat.sheet else None
    if approved is not None and start > approved:
        message = f"{cat.name} starts on {start} HP. The sheet has {approved}."
        duel.report(
            post, Verdict.QUESTION, "HC-08", message, level.figure.span, gain=Gain(cat.name, f"{start - approved} HP")
        )


def _is_next_round(duel: Duel, passage: Passage) -> bool:
    """An EDIT note may only add a round."""
    return len(passage.blows) > 1 and (passage.number or 0) > (duel.number or duel.rounds)


def _is_retold(duel: Duel, passage: Passage) -> bool:
    """Staff go over a round again to answer a question."""
    if not passage.blows or not duel.rounds:
        return False
    same_dice = {(blow.cat, blow.die.value) for blow in passage.blows} <= duel.dice
    in_passing = len(passage.blows) == 1 and not passage.levels
    if passage.number is None:
        return in_passing and same_dice
    return passage.number <= (duel.number or 0) and (same_dice or in_passing)


def _amend(duel: Duel, passage: Passage) -> None:
    """Play goes on from whatever staff announce, and a slip that they put right is only a note."""
    post, docket = passage.post, duel.bout.docket
    figures = {number for span in passage.spans for number in numbers(span)}
    for lapse in duel.lapses:
        finding = docket.findings[lapse.index]
        recent = not any(
            entry.post_id not in (finding.post_id, post.post.id) for entry in duel.bout.ledger.entries[-2:]
        )
        if finding.verdict is not Verdict.NOTE and (recent or lapse.right in figures):
            docket.findings[lapse.index] = finding.put_right(f"Post {post.number} corrects it.")
    for cat in duel.cats:
        level = next((level for level in reversed(passage.levels) if level.cat == cat.name), None)
        # A note may only tell what a post said before it was mended.
        cat.otherwise, cat.suspended = cat.otherwise | cat.hp, None
        if level and level.figure.sure and not level.figure.span.clause.says("recalling"):
            _restate(duel, post, cat, level)
        # Any figure in a correction may be the HP that it means.
        cat.hp |= figures if cat.hp else set()
        cat.hp_firm = cat.hp_firm and bool(passage.levels) and not passage.blows
        if passage.blows or passage.grants or not passage.levels:
            cat.doubt()
            cat.blocked_last_round = True
    if passage.blows:
        duel.number = None
        docket.skip(post, "These rolls come with a correction, and were taken as posted.", passage.blows[0].die.span)


def _restate(duel: Duel, post: ReadPost, cat: Cat, level: Level) -> None:
    hp, before = level.figure.value, cat.life.played
    working = (
        Sum().plus(before or 0, "HP", Origin.DECLARED).plus(hp - (before or 0), "staff's correction", Origin.DECLARED)
    )
    cat.hp, cat.life.corrected = {hp}, before
    duel.bout.ledger.enter(post, cat.life, working, hp, hp)
    duel.bout.docket.read(post, f"{cat.name}'s corrected HP", level.figure.span)
    duel.bout.docket.verified(post)


def _end(duel: Duel, passage: Passage, *, by_staff: bool) -> None:
    if passage.blows and by_staff and not any(cat.life.down for cat in duel.cats):
        duel.winner = None
    for ending in (event for event in passage.events if isinstance(event, Ending)):
        cat = duel.cat(ending.cat)
        winner = cat if ending.won else duel.rival(cat)
        out_of_character = ending.span.line.aside or ending.span.sentence.says("agreeing")
        if not duel.rounds or not (by_staff or (out_of_character and duel.winner is None)):
            continue
        if winner.surely_down and not duel.rival(winner).life.down:
            if by_staff:
                message = f"{winner.name} is named the winner, and has no HP left."
                duel.report(passage.post, Verdict.QUESTION, "HC-25", message, ending.span, gain=Gain(winner.name))
        else:
            duel.winner = winner
            duel.bout.docket.read(passage.post, "the result", ending.span)


def _close(duel: Duel) -> None:
    standing = [cat for cat in duel.cats if not cat.life.down]
    winner = duel.winner or (standing[0] if len(standing) == 1 else None)
    if not standing and not winner:
        duel.bout.docket.limit(
            f"{duel.cats[0].name} and {duel.cats[1].name} fell in one round. Staff must name the winner."
        )
    for cat in duel.cats:
        if cat.life.start is None:
            duel.bout.docket.limit(
                f"{cat.name}'s HP is not given, and the rulebook has no table. Only damage was checked."
            )
    fighters = [cat.life.result(_stats(cat)) for cat in duel.cats]
    duel.bout.close("battle", fighters, [winner.life] if winner else [], [duel.rival(winner).life] if winner else [])


def _stats(cat: Cat) -> list[Stat]:
    stats = []
    for stat, skill in cat.skills.items():
        if skill.rank:
            origin = Origin.SHEET if skill.origin is Origin.SHEET else Origin.DECLARED
            stats.append(Stat(stat.title(), skill.rank.title(), origin))
        if skill.worth is not None:
            stats.append(Stat(WORTH[stat].capitalize(), str(skill.worth), skill.origin))
    return stats
