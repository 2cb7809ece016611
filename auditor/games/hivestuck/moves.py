"""Decides what kind of move a troll's post is, and plays it."""

from auditor.games.hivestuck import duel, enemy_turns, faulty, replies
from auditor.games.hivestuck.events import Told
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.second_wind import is_second_wind, roll_second_wind
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.support import Support, doubt_own_hp, read_support
from auditor.games.hivestuck.tables import SUPPORTS
from auditor.games.hivestuck.whose import FOE
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.results import Origin, Sum, Verdict


def play(fight: Fight, turn: Turn) -> None:
    troll, post = turn.troll, turn.post
    troll.joined = True
    replacement = faulty.next_roll(post, fight.docket.posts)
    if turn.roll and not turn.faces:
        fight.docket.cannot_follow(post, "The dice are there, but their numbers could not be read.")
        fight.unfollowed.add(post)
    elif faulty.is_sent_twice(fight, turn):
        fight.docket.cannot_follow(post, "This post repeats the one above, so its dice were not counted.")
        fight.unfollowed.add(post)
    elif faulty.is_written_off(turn, replacement) or faulty.is_disowned(fight, turn):
        faulty.write_off(fight, turn, replacement)
    else:
        _move(fight, turn, rolls_next=replacement is not None)
    if troll.life.down and troll.fell_in is None:
        troll.fell_in, troll.wounds = post, []
    _note_others_hp(fight, turn)


def _move(fight: Fight, turn: Turn, *, rolls_next: bool) -> None:
    support = read_support(fight, turn)
    if is_second_wind(fight, turn, support):
        roll_second_wind(fight, turn)
    elif not support and faulty.is_unexplained(turn) and not turn.post.says("other_roll", in_story=True):
        fight.docket.cannot_follow(turn.post, f"It is not clear what the {turn.dice} in this post is for.")
        fight.unfollowed.add(turn.post)
    elif support or _rolls_to_attack(turn) or (not rolls_next and _attacks_without_dice(fight, turn)):
        _act(fight, turn, support)
    else:
        may_heal = bool(turn.abilities(*SUPPORTS, at_least=Strength.HINTED))
        if fight.turns.taken and (may_heal or turn.dice in faulty.USABLE_DICE):
            fight.unfollowed.add(turn.post)
        replies.reply(fight, turn)


def _rolls_to_attack(turn: Turn) -> bool:
    if turn.roll is None:
        return False
    for_something_else = turn.post.says("other_roll", in_story=not turn.figures.hp)
    return turn.figures.claims_attack or (turn.dice in faulty.USABLE_DICE and not for_something_else)


def _attacks_without_dice(fight: Fight, turn: Turn) -> bool:
    """Damage in a post without dice, when it is this troll's turn and the post is no comment on an earlier one."""
    figures = turn.figures
    if fight.over or fight.mode is Mode.BOSS or fight.just_went(turn.troll) or turn.post.says("correction"):
        return False
    standing = min((one.value for one in figures.hp), default=0) > 0
    only_taken = any(one.value in turn.incoming for one in figures.either_way)
    dealing = any(one.sure and one.value for one in figures.dealt) or (figures.claims_damage and not only_taken)
    reads_as_turn = turn.has_story or bool(turn.post.claims("rolled"))
    return standing and dealing and reads_as_turn


def _act(fight: Fight, turn: Turn, support: Support | None) -> None:
    troll = turn.troll
    if troll.fell_in and troll.life.down:
        if not turn.figures.claims_attack and not support:
            fight.docket.skip(turn.post, f"{troll.name} is at 0 HP, and it is not clear what these dice are for.")
            return
        _report_acting_when_down(fight, turn, troll.fell_in)
    fight.docket.records[turn.post].turn = True
    if support:
        doubt_own_hp(turn, support)
    if turn.typed or not (turn.roll or support):
        faulty.report_typed(fight, turn)
    if fight.enemy:
        enemy_turns.act(fight, fight.enemy, turn, support)
    else:
        duel.act(fight, turn, support)


def _report_acting_when_down(fight: Fight, turn: Turn, fell_in: ReadPost) -> None:
    troll = turn.troll
    # The bonus attack of the round in which it fell may still be its due.
    own_round = fight.mode is Mode.MINI_BOSS and fight.just_went(troll) and turn.dice != "2d6"
    may_be_standing = max(troll.possible_hp, default=1) > 0
    harmless = bool(turn.figures.misses) and not turn.figures.claims_damage
    since = fight.docket.between(fell_in, turn.post)
    # Whoever stands up after a heal follows the healer, whose slip it would be.
    may_be_healed = any(_speaks_of_healing(post, troll) for post in since if post.post.account != troll.account)
    doubtful = own_round or may_be_standing or harmless or may_be_healed
    verdict = Verdict.QUESTION if doubtful else Verdict.ERROR
    message = f"{troll.name} fell to 0 HP in post {fell_in.number}, and acts again."
    said = [one.span for one in turn.figures.damage[:1]]
    fight.docket.report(turn.post, verdict, "HS-18", message, said, gain=Gain(troll.name), once=troll)
    turn.void = True


def _speaks_of_healing(post: ReadPost, patient: Troll) -> bool:
    lines = (line.whole for line in post.mechanics if patient.name in line.whole.names)
    return any(line.find("HEAL") or any(token.meaning in SUPPORTS for token in line.tokens) for line in lines)


def _note_others_hp(fight: Fight, turn: Turn) -> None:
    """Some attackers work out the target's HP for them. A slip there is theirs, not the target's who copies it."""
    others = fight.others(turn.troll)
    for name, figures in turn.figures.others_hp.items():
        other = others[0] if name == FOE and len(others) == 1 else fight.trolls.get(name)
        if other is None or not figures[-1].sure or not turn.post.post.roll:
            continue
        working = _after_plain_hits(other)
        if working and all(max(0, one.value) not in (max(0, working.total), *other.possible_hp) for one in figures):
            other.told = Told(turn.post, figures[-1], working)


def _after_plain_hits(troll: Troll) -> Sum | None:
    """None when more than a subtraction is needed."""
    plain = all(len(hit.targets) == 1 and hit.amounts for hit in troll.hits)
    if not plain or not troll.possible_hp or troll.heals or troll.wounds:
        return None
    working = Sum().plus(troll.possible_hp[0], "HP before", Origin.DECLARED)
    for hit in troll.hits:
        working = working.plus(-hit.amounts[0], hit.label, Origin.DICE)
    return working
