"""Takes a Battle post by post."""

from collections.abc import Sequence
from itertools import pairwise

from auditor.games.termina import approach, retreat, rewards, shots, walls
from auditor.games.termina.items import Item, first_of, happening, of_kind, sentence_of, sentences
from auditor.games.termina.shooters import read_shots
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.games.termina.volleys import battle_lines
from auditor.reading.claims import ReadPost


def overseer_post(siege: Siege, post: ReadPost, items: Sequence[Item]) -> None:
    if not siege.shots:
        approach.read_terrain(siege, items)
        siege.postless |= any(_is_our_wall(item) for item in of_kind(items, "BARRIER"))
    _notice_help(siege, post)
    announcing = False
    besides_shots: list[Item] = []
    before_the_first_turn: list[Item] = []
    lines = battle_lines(items)
    for line in lines:
        heading = first_of(line[:3], "turn")
        siege.turn = max(siege.turn, heading.value if heading else 0)
        announcing = not heading and (announcing or line[0].span.line.whole.says("approach"))
        announcing &= not (siege.shots or siege.rolled)
        siege.rolled |= _gives_a_result(line)
        before_the_first_turn += [] if siege.begun else line
        fired = list(read_shots(siege, post, line))
        for shot in fired:
            shots.check_shot(siege, shot)
        rest = line[: line.index(fired[0].items[0])] if fired else line
        besides_shots += rest
        _read_line(siege, post, rest, announcing=announcing)
    approach.check_shared_turns(siege, post, before_the_first_turn)
    rewards.check_awards(siege, post, lines)
    if siege.begun:
        walls.count_explosives(siege, besides_shots)
        walls.check_breach(siege, post, besides_shots)


def _gives_a_result(line: Sequence[Item]) -> bool:
    """As in "4, miss"."""
    kinds = [item.kind for item in line if item.kind not in ("COMMA", "BAR", "DASH", "STOP")]
    return ("AMOUNT", "MISS") in pairwise(kinds)


def _is_our_wall(barrier: Item) -> bool:
    return barrier.span.clause.says("postless_wall") and not barrier.span.sentence.says("elsewhere")


def _notice_help(siege: Siege, post: ReadPost) -> None:
    if post.says("arrow_out", in_story=True):
        for march in siege.marches.values():
            march.stopped = False


def _read_line(siege: Siege, post: ReadPost, line: Sequence[Item], *, announcing: bool) -> None:
    if of_kind(line, "AMOUNT", "area") and of_kind(line, "FIRES", "ROLLS", "SUCCESS", "MISS", "area"):
        siege.docket.cannot_follow(post, "This looks like a shot, and could not be read.", line[0].span.line.whole)
    last_named: Warrior | None = None
    for sentence in sentences(line):
        for warriors, said in siege.by_subject(sentence):
            # In "Bram, Ada (fled)" the bracket is Ada's alone.
            aside = [item.kind for item in said[:2]] == ["LP", "FLEE"]
            for warrior in warriors[-1:] if aside else warriors:
                _read_of(siege, post, warrior, said, announcing=announcing)
                last_named = warrior
        retreat.check_unnamed(siege, post, sentence, last_named)


def _read_of(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item], *, announcing: bool) -> None:
    """What one sentence says of one character."""
    if happening(said, "FLEE"):
        retreat.turn_back(siege, warrior)
    if happening(said[:2], "FATAL"):
        warrior.fate = "dead"
    if siege.march(warrior).retreats_after is None:
        approach.check_turns(siege, post, warrior, said, announcing=announcing)
        approach.check_progress(siege, post, warrior, said)
    else:
        retreat.check_turns(siege, post, warrior, said)
    walls.check_hookshot(siege, post, warrior, said)


def player_post(siege: Siege, post: ReadPost, own: Sequence[Warrior], items: Sequence[Item]) -> None:
    _notice_help(siege, post)
    for sentence in sentences(items):
        named = [warrior for item in sentence for warrior in siege.meant_by(item)]
        subject = named[0] if named else own[0] if len(own) == 1 else None
        if subject not in own or subject is None or not siege.begun:
            continue
        if happening(sentence, "FLEE"):
            retreat.declare(siege, post, subject, sentence_of(sentence))
        elif sentence_of(sentence).says("advances") and sentence[0].happens:
            approach.check_declared_advance(siege, post, subject, sentence_of(sentence))
        walls.check_hookshot(siege, post, subject, sentence)
