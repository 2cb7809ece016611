"""Rolls that do not count: wrong dice, rolls written off, and dice that were typed instead of rolled."""

from collections.abc import Sequence
from datetime import timedelta

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.events import Hit
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.words import spans
from auditor.reading.claims import Claim, ReadPost, Span
from auditor.results import Verdict
from auditor.thread import Roll

USABLE_DICE = frozenset({"2d6", "1d6", "4d6", "1d4", "2d4", "3d4"})
_RESENT_WITHIN = timedelta(minutes=10)


def typed_header(post: ReadPost) -> tuple[Roll, Claim] | None:
    for claim in post.claims("header"):
        count, sides, *faces = (abs(amount.value) for amount in claim.amounts)
        if len(faces) >= count > 0 and all(1 <= face <= sides for face in faces[:count]):
            return Roll(count, sides, total=sum(faces[:count]), faces=tuple(faces[:count])), claim
    return None


def next_roll(post: ReadPost, posts: Sequence[ReadPost]) -> ReadPost | None:
    """The author's next post with dice, when nobody else rolls first."""
    following = next((posts[at] for at in range(post.number, len(posts)) if posts[at].post.roll), None)
    return following if following and following.post.account == post.post.account else None


def dice_fit(turn: Turn) -> bool:
    """Whether these are dice that this troll can attack with."""
    troll = turn.troll
    if turn.dice == "1d4":
        undescribed = troll.profile.age is None and not troll.profile.weapons
        return troll.has_fighting_lusus or undescribed
    return turn.dice in ("2d6", *tables.KIND_BY_DICE) and not troll.is_surely_kid


def is_written_off(turn: Turn, replacement: ReadPost | None) -> bool:
    """Whether the post is marked faulty, in itself or in the post that replaces it."""
    attacks = turn.figures.claims_attack
    marked = any(_is_about_this_post(mark) for mark in turn.post.saying("faulty", in_story=not attacks))
    if replacement is None:
        return marked and not attacks and not turn.figures.hp
    if marked or attacks:
        return marked
    needless_d4s = turn.dice == "2d4" and not turn.troll.is_kid and not turn.post.says("second_wind")
    wrong_dice = turn.roll is not None and (turn.dice not in USABLE_DICE or is_unexplained(turn))
    return wrong_dice or needless_d4s or replacement.says("faulty")


def _is_about_this_post(mark: Span) -> bool:
    """Not "my last post was faulty", nor "offensive A didn't roll accuracy"."""
    explains_a_rule = any(cue.start == mark.start for cue in mark.clause.saying("explaining_a_rule"))
    return not explains_a_rule and not mark.clause.says("other_post")


def is_unexplained(turn: Turn) -> bool:
    """The dice of an ability that the troll is not known to have, in a post with no figures."""
    kind = tables.KIND_BY_DICE.get(turn.dice or "")
    return kind is not None and not turn.abilities(kind) and not turn.post.numbers and not turn.figures.misses


def is_disowned(fight: Fight, turn: Turn) -> bool:
    """A second post in a row, which its author's next one says to ignore."""
    following = fight.docket.after(turn.post, 1)
    remarks = (post for post in following if post.post.account == turn.troll.account and not post.post.roll)
    return fight.just_went(turn.troll) and any(post.says("faulty", in_story=True) for post in remarks)


def is_sent_twice(fight: Fight, turn: Turn) -> bool:
    """The same story as the post just above, for which the forum has rolled afresh."""
    post = turn.post
    if not turn.roll or not turn.has_story or not fight.just_went(turn.troll):
        return False
    last = fight.turns.taken[-1][1]
    first, second = last.post.posted_at, post.post.posted_at
    if last.number != post.number - 1 or (first and second and second - first > _RESENT_WITHIN):
        return False
    return [line.plain for line in last.lines] == [line.plain for line in post.lines]


def write_off(fight: Fight, turn: Turn, replacement: ReadPost | None) -> None:
    """Leaves a faulty post out, and asks about one whose dice were right."""
    post = turn.post
    if mark := next(post.saying("faulty", in_story=True), None):
        fight.docket.read(post, "faulty roll", mark)
    new_roll = replacement.post.roll if replacement else None
    if not replacement and dice_fit(turn) and not fight.just_went(turn.troll):
        fight.unfollowed.add(post)  # the right dice at the right time, and never replaced: it may have been a turn
    if not replacement or not new_roll or new_roll.dice != turn.dice or turn.dice not in USABLE_DICE:
        return
    if not _was_out_of_turn(fight, turn, replacement):
        message = (
            f"The right dice were rolled, {turn.roll}, then set aside for {new_roll} in post {replacement.number}."
        )
        fight.report(turn, Verdict.QUESTION, "HS-03", message)


def _was_out_of_turn(fight: Fight, turn: Turn, replacement: ReadPost) -> bool:
    post = turn.post
    if fight.mode is Mode.REGULAR and fight.just_went(turn.troll):
        return True
    between = fight.docket.between(post, replacement)
    waited = fight.mode is Mode.BOSS or any(later.post.account != post.post.account for later in between)
    return waited and post.says("out_of_turn", in_story=True)


def report_typed(fight: Fight, turn: Turn) -> None:
    if fight.docket.thread.transcript and turn.typed:
        return
    what = "The dice header is typed into the post" if turn.typed else "The post deals damage"
    words = spans(turn.typed, *(one.span for one in turn.figures.damage if one.sure))
    fight.report(turn, Verdict.QUESTION, "HS-04", f"{what}, and the forum shows no roll on it.", words)


def take_damage_as_written(fight: Fight, turn: Turn, *, kids_task: bool = False) -> None:
    """For an attack with no dice or the wrong ones, which play goes on from all the same."""
    troll = turn.troll
    said = tuple(one.value for one in turn.figures.damage if one.sure)
    if kids_task and any(said) and turn.dice == "2d6":
        message = f"{troll.name} is a kid, and makes a half-hour attack; kids use support or do set tasks instead."
        fight.report(turn, Verdict.ERROR, "HS-106", message)
    elif troll.is_lone_kid and any(said) and not kids_task:
        fight.report(turn, Verdict.ERROR, "HS-38", f"{troll.name} is a kid without a lusus, and deals damage.")
    elif turn.roll and turn.figures.claims_attack and not kids_task:
        _report_wrong_dice(fight, turn)
    elif turn.roll:
        fight.docket.skip(turn.post, f"It is not clear what the {turn.dice} in this post is for.")
        fight.unfollowed.add(turn.post)
    if fight.enemy:
        after = (hp - amount for hp in fight.enemy.possible_hp for amount in (*said, 0))
        fight.enemy.possible_hp = list(dict.fromkeys(after))
    elif any(said):
        hit = Hit(f"{troll.name}'s hit", said, fight.others(troll), troll, excess=said[0], optional=True)
        for target in hit.targets:
            target.pending.append(hit)


def _report_wrong_dice(fight: Fight, turn: Turn) -> None:
    troll = turn.troll
    if troll.is_kid:
        rule, due = ("HS-103", "2d4") if fight.enemy else ("HS-34", "1d4")
        sure = troll.profile.age_is_sure and fight.mode is not Mode.MINI_BOSS
    else:
        rule, due = "HS-27", "2d6"
        # Some sites let the first dice of an oversized roll stand, and a d4 may be a lusus's or a heal's.
        sure = turn.roll is not None and turn.roll.sides != 6 and (turn.roll.sides != 4 or troll.profile.age_is_sure)
    message = f"The attack is made with {turn.dice}, and takes {due}. A wrong roll is marked faulty and made again."
    fight.report(turn, Verdict.ERROR if sure else Verdict.QUESTION, rule, message)
