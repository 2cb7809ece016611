"""Signs that a figure disagrees because the thread was misread. Any one of them turns an error into a question."""

from collections.abc import Collection, Iterable, Sequence

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.events import Hit
from auditor.games.hivestuck.lookalikes import may_not_be_own_hp
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.strikes import Strike
from auditor.games.hivestuck.toll import Toll
from auditor.reading.claims import ReadPost, Span
from auditor.reading.other_times import is_under_a_strange_heading, may_be_small_talk
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.ledger import Life
from auditor.replay.readings import Slip

_WRONG_DIGIT = 10  # HP; a slip in a subtraction is out by no more
_LARGEST_SLIP = 30  # HP; a figure further out than any one post deals is likelier to be something else


def about_hp(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    troll = turn.troll
    if _is_excusable(ruling.slip) or may_not_be_own_hp(fight, turn, ruling, stated):
        return True
    between = [post for post in _since_stated(fight, troll.life, turn.post) if post is not turn.post]
    if troll.adrift or fight.unfollowed.intersection(between):
        return True
    if ruling.slip:
        return False
    if ruling.excess > 0 and (_unseen_heal(fight, turn, between) or _unseen_defence(turn, ruling.value, ruling.excess)):
        return True
    remark = troll.breaks_habit("hp", stated) or may_be_small_talk(stated.span, ruling.excess, tuple(troll.max_hp))
    if remark and not _speaks_of_a_hit(turn, stated):
        return True
    if ruling.played == troll.life.start and _lists_more(stated, ruling.expected):
        return True
    far_out = abs(ruling.excess) > troll.at_stake + _WRONG_DIGIT
    return far_out or _only_copied(fight, turn, ruling, between) or _misaimed(fight, turn, ruling, between)


def about_damage_taken(fight: Fight, turn: Turn, loss: Ruling[Toll]) -> bool:
    if _is_excusable(loss.slip) or _unread_figure(fight, [turn.post], {loss.expected}):
        return True
    if loss.stated and _lists_more(loss.stated, loss.expected):
        return True
    if loss.stated and not loss.slip and may_be_small_talk(loss.stated.span, loss.excess):
        return True
    return _unseen_defence(turn, loss.value, -loss.excess)


def _lists_more(stated: Stated, expected: int) -> bool:
    """The right figure comes next, as in "took 6 and 7" and "HP 40, 34, 27"."""
    rest = Span(stated.span.line, stated.span.end, stated.span.sentence.end)
    return any(claim.amount.value == expected for claim in rest.claims("number"))


def _speaks_of_a_hit(turn: Turn, stated: Stated) -> bool:
    sentence = stated.span.sentence
    return bool(sentence.claims("taken", "heal", "ongoing")) or any(
        one.value in turn.incoming for one in sentence.amounts
    )


def about_damage(fight: Fight, turn: Turn, ruling: Ruling[Strike], stated: Stated) -> bool:
    if _is_excusable(ruling.slip):
        return True
    if _may_be_other_damage(fight, turn, ruling, stated) or (
        not ruling.slip and is_under_a_strange_heading(stated.span)
    ):
        return True
    if stated.span.find("DEALT", "TOTAL", "COLON", "NAME", "ENEMY") or not ruling.expected:
        return False
    # The right figure stands in the post too, and may be the one that was meant.
    unlabelled = (one for one in turn.figures.loose if all(amount.concluded for amount in one.span.amounts))
    could_be_a_die = ruling.expected in turn.faces and stated.value not in turn.faces
    return not could_be_a_die and any(one.value == ruling.expected for one in unlabelled)


def _may_be_other_damage(fight: Fight, turn: Turn, ruling: Ruling[Strike], stated: Stated) -> bool:
    """The hit just taken, the die before its bonus, the whole fight's damage, or a remark that tells of no attack."""
    span = stated.span
    if not ruling.slip and stated.value in turn.incoming and (not ruling.expected or span.find("HP")):
        return True
    if (
        stated.value in turn.faces
        and span.figure_after("COMMA") == ruling.expected
        and span.sentence.says("with_bonus")
    ):
        return True
    if span.clause.find("TOTAL") and turn.dice == "2d6":
        earlier = (sum(blows) for post, blows in fight.blows.items() if post.post.account == turn.troll.account)
        return ruling.excess == sum(earlier)
    if (
        not ruling.slip
        and ruling.expected
        and turn.troll.breaks_habit("damage", stated)
        and not _tells_of_this_blow(turn, span)
    ):
        return True
    if ruling.slip or (span.find("DAMAGE", "DEALS") and not span.sentence.says("in_principle")):
        return False
    attacks = span.sentence.find("HIT", "ATTACK", "DEALT", "NAME", "ENEMY", "YOU") or span.find("COLON")
    return bool(ruling.expected) and not attacks and may_be_small_talk(span, ruling.excess)


def _tells_of_this_blow(turn: Turn, span: Span) -> bool:
    """It names a troll or an ability, or works from the dice."""
    sentence = span.sentence
    from_dice = any(one.value in turn.faces for one in sentence.amounts if one not in span.amounts)
    by_ability = any(one.span and one.span.line is span.line for one in turn.mentions.values())
    return from_dice or by_ability or sentence.find("NAME", "ENEMY", "YOU") is not None


def about_enemy_hp(fight: Fight, post: ReadPost, ruling: Ruling[Figure]) -> bool:
    between = _since_stated(fight, fight.enemy.life, post) if fight.enemy else ()
    if fight.unfollowed.intersection(between) or abs(ruling.excess) > _LARGEST_SLIP:
        return True
    if _unread_figure(fight, [post], {ruling.expected}):
        return True
    # Whoever keeps the tally goes by the damage as posted, which may not be what was read.
    return _unread_figure(fight, [one for one in between if one is not post], {abs(ruling.excess)})


def _since_stated(fight: Fight, life: Life, post: ReadPost) -> Sequence[ReadPost]:
    """The posts after the last that gave this fighter's HP, up to this one."""
    own = (entry for entry in reversed(fight.bout.ledger.entries) if entry.fighter == life.name)
    stated = (entry.post_id for entry in own if entry.claimed is not None and entry.post_id != post.post.id)
    return fight.docket.posts[fight.docket.number_of.get(next(stated, ""), 0) : post.number]


def _unread_figure(fight: Fight, posts: Iterable[ReadPost], wanted: Collection[int]) -> bool:
    """Whether one of these figures is in the bookkeeping, and was taken for nothing."""
    for post in posts:
        read = [excerpt for _, excerpt in fight.docket.records[post].read]
        for line in (line for line in post.mechanics if not line.whole.claims("kit")):
            for token in (token for token in line.tokens if token.amount and abs(token.amount.value) in wanted):
                used = any(one.line == line.source.text and one.start <= token.start < one.end for one in read)
                if not used and not line.span_of(token).clause.claims("taken", "rolled"):
                    return True
    return False


def _is_excusable(slip: Slip | None) -> bool:
    return slip is not None and slip.excusable


def _unseen_heal(fight: Fight, turn: Turn, between: Sequence[ReadPost]) -> bool:
    """Talk of healing, or a post without an attack from someone who can heal."""
    if turn.troll.heals:
        return False
    if any(
        line.whole.find("HEAL") and not line.whole.find("TIER")
        for post in (*between, turn.post)
        for line in post.mechanics
    ):
        return True
    others = fight.others(turn.troll) if len(fight.trolls) >= tables.SMALLEST_GROUP else []
    healers = {other.account for other in others if any(one.kind in tables.SUPPORTS for one in other.profile.kit)}
    idle = (post for post in between if post.post.roll is None and not fight.docket.records[post].turn)
    return any(post.post.account in healers and not fight.docket.records[post].opening for post in idle)


def _unseen_defence(turn: Turn, result: Toll, saved: int) -> bool:
    """Just what a defence would save, in a post that speaks of one that was not recognised."""
    if result.defence or turn.abilities(*tables.DEFENCES, at_least=Strength.NAMED):
        return False
    whole_hits = {amount for hit in result.hits for amount in hit.amounts}
    if not whole_hits or saved not in (*whole_hits, *tables.DEFENSIVE_A_REDUCTION):
        return False
    shields_kid = any(hit.shield for hit in result.hits)
    lusus_could = saved in whole_hits and not turn.troll.lusus_blocked and not shields_kid
    if lusus_could and turn.post.says("intercept", in_story=True):
        return True
    in_story = any(not cue.line.mechanical for cue in turn.post.saying("block", in_story=True))
    return uses_something_unknown(turn) or (in_story and bool(turn.abilities(*tables.DEFENCES)))


def uses_something_unknown(turn: Turn) -> bool:
    known = {mention.span.line for mention in turn.mentions.values() if mention.span}
    uses = (cue for cue in turn.post.saying("use") if cue.line not in known)
    return any(not cue.clause.find("ABILITY", "GRADE", "TIER") and not cue.says("bonus_attack") for cue in uses)


def _only_copied(fight: Fight, turn: Turn, ruling: Ruling[Toll], between: Sequence[ReadPost]) -> bool:
    """Another post has the figure, or the hit or heal that leads to it, so any slip may be that post's."""
    healing = [
        line.whole for post in between for line in post.mechanics if turn.troll.heals and line.whole.find("HEAL")
    ]
    if any(amount.value == ruling.played and not amount.out_of for line in healing for amount in line.amounts):
        return True
    as_taken = {
        event: event.amounts[0] + (-ruling.excess if isinstance(event, Hit) else ruling.excess)
        for event in ruling.value.landed
    }
    if ruling.excess < 0 and any(as_taken[hit] in _beside_the_damage(hit) for hit in ruling.value.hits):
        return True
    return _unread_figure(fight, between, {abs(ruling.excess), ruling.played, *as_taken.values()})


def _beside_the_damage(hit: Hit) -> set[int]:
    attack = hit.volley.claims("dealt", "damage") if hit.volley else []
    return {number.amount.value for claim in attack for number in claim.line.whole.claims("number")}


def _misaimed(fight: Fight, turn: Turn, ruling: Ruling[Toll], between: Sequence[ReadPost]) -> bool:
    """In a group, a hit may have been given to the wrong troll."""
    if fight.enemy or len(fight.trolls) < tables.SMALLEST_GROUP:
        return False
    if any(hit.aim_in_doubt and ruling.excess in hit.amounts for hit in ruling.value.hits):
        return True
    own = {hit.amounts[0] for hit in turn.troll.hits if len(hit.targets) == 1 and hit.amounts}
    return -ruling.excess in {amount for post in between for amount in fight.blows.get(post, ())} - own
