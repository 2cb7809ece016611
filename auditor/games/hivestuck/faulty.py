"""Rolls that do not count: wrong dice, rolls written off, and dice that were typed instead of rolled."""

from collections.abc import Sequence

from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.reading.claims import Claim, ReadPost
from auditor.replay.docket import Gain
from auditor.results import Verdict
from auditor.thread import Roll

USABLE_DICE = frozenset({"2d6", "1d6", "4d6", "1d4", "2d4", "3d4"})


def typed_header(post: ReadPost) -> tuple[Roll, Claim] | None:
    for claim in post.claims("header"):
        count, sides, *faces = (abs(amount.value) for amount in claim.amounts)
        if len(faces) >= count > 0 and all(1 <= face <= sides for face in faces[:count]):
            return Roll(count, sides, total=sum(faces[:count]), faces=tuple(faces[:count])), claim
    return None


def next_roll(post: ReadPost, posts: Sequence[ReadPost]) -> ReadPost | None:
    """The author's next post with dice, when nobody else rolls first."""
    following = next((later for later in posts[post.number :] if later.post.roll), None)
    return following if following and following.post.account == post.post.account else None


def is_written_off(fight: Fight, turn: Turn, replacement: ReadPost | None) -> bool:
    """Whether the post is marked faulty, in itself or in the post that replaces it."""
    marks = [mark for mark in turn.post.saying("faulty", in_story=not turn.figures.claims_attack)]
    own = [mark for mark in marks if not {"last", "above", "previous", "earlier", "real"} & set(mark.clause.words)]
    if own and (replacement or not (turn.figures.claims_attack or turn.figures.hp)):
        return True
    if replacement is None or turn.figures.claims_attack:
        return False
    wrong_dice = turn.dice not in USABLE_DICE or (
        turn.dice == "2d4" and not turn.troll.is_kid and not turn.post.says("second_wind")
    )
    return wrong_dice or replacement.says("faulty")


def write_off(fight: Fight, turn: Turn, replacement: ReadPost | None) -> None:
    """Leaves a faulty post out, and asks about one whose dice were right."""
    troll, post = turn.troll, turn.post
    for mark in list(post.saying("faulty", in_story=True))[:1]:
        fight.docket.read(post, "faulty roll", mark)
    if not (turn.roll and replacement and replacement.post.roll and replacement.post.roll.dice == turn.dice):
        return
    just_went = bool(fight.turns.taken) and fight.turns.taken[-1][0] is troll and fight.mode is Mode.REGULAR
    others_between = any(
        later.post.account != post.post.account for later in fight.docket.posts[post.number : replacement.number - 1]
    )
    if (
        turn.dice in USABLE_DICE
        and not just_went
        and not (post.says("out_of_turn", in_story=True) and (others_between or fight.mode is Mode.BOSS))
    ):
        message = f"The right dice were rolled, {turn.roll}, then set aside for {replacement.post.roll} in post {replacement.number}."
        fight.docket.report(post, Verdict.QUESTION, "HS-03", message, gain=Gain(troll.name))


def report_typed(fight: Fight, turn: Turn, header: Claim | None) -> None:
    if fight.docket.thread.transcript and header:
        return
    said = next((one.span for one in (*turn.figures.dealt, *turn.figures.either_way) if one.sure), None)
    what = "The dice header is typed into the post" if header else "The post deals damage"
    message = f"{what}, and the forum shows no roll on it."
    fight.docket.report(
        turn.post,
        Verdict.QUESTION,
        "HS-04",
        message,
        [span for span in (header or said,) if span],
        gain=Gain(turn.troll.name),
    )


def report_wrong_dice(fight: Fight, turn: Turn) -> None:
    troll, roll = turn.troll, turn.roll
    salvaged = roll is not None and roll.sides == 6
    rule, due = ("HS-34", "1d4") if troll.is_kid else ("HS-27", "2d6")
    if troll.is_kid and fight.enemy:
        rule, due = "HS-103", "2d4"
    unsure = (
        salvaged
        and not troll.is_kid
        or troll.is_kid
        and (not troll.profile.age_is_sure or fight.mode is Mode.MINI_BOSS)
    )
    message = f"The attack is made with {turn.dice}, and takes {due}. A wrong roll is marked faulty and made again."
    fight.docket.report(turn.post, Verdict.QUESTION if unsure else Verdict.ERROR, rule, message, gain=Gain(troll.name))
