"""Takes a Battle post by post."""

from collections.abc import Sequence
from itertools import groupby

from auditor.games.termina import approach, shots, walls
from auditor.games.termina.items import Item, first_of, of_kind, sentences
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost
from auditor.results import Verdict


def overseer_post(siege: Siege, post: ReadPost, items: Sequence[Item]) -> None:
    if not siege.shots:
        approach.read_terrain(siege, items)
        siege.postless |= any(_is_our_wall(item) for item in of_kind(items, "BARRIER"))
    _notice_help(siege, post)
    announcing = False
    besides_shots: list[Item] = []
    for line in _lines(items):
        heading = first_of(line[:3], "turn")
        siege.turn = max(siege.turn, heading.value if heading else 0)
        announcing = not heading and (announcing or line[0].span.line.whole.says("approach")) and not siege.shots
        fired = list(shots.read_shots(siege, post, line))
        for shot in fired:
            shots.check_shot(siege, shot)
        rest = line[: line.index(fired[0].items[0])] if fired else line
        besides_shots += rest
        _read_line(siege, post, rest, announcing=announcing)
    if siege.turn or siege.shots:
        walls.count_explosives(siege, besides_shots)
        walls.check_breach(siege, post, besides_shots)


def _lines(items: Sequence[Item]) -> list[list[Item]]:
    """A line that opens with a roll or a hit area carries on the shot above it."""
    lines: list[list[Item]] = []
    for _, group in groupby(items, lambda item: id(item.span.line)):
        line = list(group)
        if lines and line[0].kind in ("area", "ROLLS", "hit_roll", "SUCCESS", "MISS"):
            lines[-1] += line
        else:
            lines.append(line)
    return lines


def _is_our_wall(barrier: Item) -> bool:
    return barrier.span.clause.says("postless_wall") and not barrier.span.sentence.says("elsewhere")


def _notice_help(siege: Siege, post: ReadPost) -> None:
    if post.says("arrow_out", in_story=True):
        for march in siege.marches.values():
            march.stopped = False


def _read_line(siege: Siege, post: ReadPost, line: Sequence[Item], *, announcing: bool) -> None:
    if of_kind(line, "AMOUNT", "area") and of_kind(line, "FIRES", "ROLLS", "SUCCESS", "MISS", "area"):
        siege.bout.docket.cannot_follow(post, "This looks like a shot, and could not be read.", line[0].span.line.whole)
    for sentence in sentences(line):
        _check_experience(siege, post, sentence)
        for warriors, said in siege.by_subject(sentence):
            for warrior in warriors:
                _read_of(siege, post, warrior, said, announcing=announcing)


def _read_of(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item], *, announcing: bool) -> None:
    """What one sentence says of one character."""
    if any(word.happens for word in of_kind(said, "FLEE")):
        approach.retreat(siege, warrior)
    if any(word.happens for word in of_kind(said[:2], "FATAL")):
        warrior.fate = "dead"
    if siege.march(warrior).retreats_after is None:
        approach.check_turns(siege, post, warrior, said, announcing=announcing)
        approach.check_progress(siege, post, warrior, said)
    else:
        approach.check_retreat(siege, post, warrior, said)
    walls.check_hookshot(siege, post, warrior, said)


def _check_experience(siege: Siege, post: ReadPost, sentence: Sequence[Item]) -> None:
    award = first_of(sentence, "BATTLE_POINT")
    if award is None or award.span.sentence.says("refused") or award.span.sentence.says("excepted") or award.hedged:
        return
    docket, span = siege.bout.docket, award.span.sentence
    named = [warrior for item in sentence for warrior in siege.meant_by(item)]
    amount = first_of(sentence[max(0, sentence.index(award) - 1) :][:1], "AMOUNT")
    docket.read(post, "Battle Experience", span)
    docket.verified(post)
    if amount and amount.value > 1 and not span.says("running_total"):
        message = f"{amount.value} Battle Experience is awarded, and a Battle earns 1."
        docket.report(post, Verdict.ERROR, "TM-67", message, [span])
    elif fled := next((warrior for warrior in named if siege.march(warrior).retreats_after is not None), None):
        message = f"{fled.name} retreated, and is named among those who earn Battle Experience."
        docket.report(
            post, Verdict.ERROR if not of_kind(sentence, "FLEE") else Verdict.QUESTION, "TM-67", message, [span]
        )


def player_post(siege: Siege, post: ReadPost, own: Sequence[Warrior], items: Sequence[Item]) -> None:
    _notice_help(siege, post)
    for sentence in sentences(items):
        named = [warrior for item in sentence for warrior in siege.meant_by(item)]
        subject = named[0] if named else own[0] if len(own) == 1 else None
        if subject not in own or subject is None or not (siege.turn or siege.shots):
            continue
        if any(word.happens for word in of_kind(sentence, "FLEE")):
            approach.retreat(siege, subject)
            siege.march(subject).asked_to_retreat = True
        walls.check_hookshot(siege, post, subject, sentence)
