"""Signs that a figure disagrees because the thread was misread. Any one of them turns an error into a question."""

from collections.abc import Collection, Sequence

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.events import Hit
from auditor.games.hivestuck.figures import label_before
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.strikes import Strike
from auditor.games.hivestuck.toll import Toll
from auditor.games.hivestuck.words import first_type, is_noun, lead_up
from auditor.reading.claims import ReadPost, Span
from auditor.reading.lines import words_of
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.readings import Slip

_WRONG_DIGIT = 10  # HP; a slip in a subtraction is out by no more
_LARGEST_SLIP = 30  # HP; a figure further out than any one post deals is likelier to be something else


def about_hp(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    if _is_excusable(ruling.slip) or _may_be_anothers(fight, turn, stated) or _may_not_be_hp(turn, ruling, stated):
        return True
    if _has_untried_label(turn, stated):
        return True
    between = [post for post in fight.bout.since_stated(turn.troll.life, turn.post) if post is not turn.post]
    if turn.troll.adrift or fight.unfollowed.intersection(between):
        return True
    if ruling.slip:
        return False
    if turn.troll.heals and any(_follows_the_healer(post, stated) for post in between):
        return True
    if any(_attacker_wrote(hit, hit.amounts[0] - ruling.excess) for hit in ruling.value.hits):
        return True
    at_stake = sum(max(event.amounts, default=0) for event in turn.troll.pending)
    if abs(ruling.excess) > at_stake + _WRONG_DIGIT:
        return True
    if ruling.excess > 0 and (_unseen_heal(fight, turn, between) or _unseen_defence(turn, ruling.value, ruling.excess)):
        return True
    if any(hit.aim_in_doubt and ruling.excess in hit.amounts for hit in ruling.value.hits):
        return True
    misaimed = -ruling.excess in _hits_on_others(fight, turn, between)
    # A hit or a heal may have been posted as another amount, in words that were not read.
    as_posted = {
        event.amounts[0] + (-ruling.excess if isinstance(event, Hit) else ruling.excess)
        for event in ruling.value.landed
    }
    return misaimed or fight.bout.unread_figure(between, {abs(ruling.excess), ruling.played, *as_posted})


def about_damage_taken(fight: Fight, turn: Turn, loss: Ruling[Toll]) -> bool:
    if _is_excusable(loss.slip) or fight.bout.unread_figure([turn.post], {loss.expected}):
        return True
    return _unseen_defence(turn, loss.value, -loss.excess)


def about_damage(turn: Turn, ruling: Ruling[Strike], stated: Stated) -> bool:
    if _is_excusable(ruling.slip):
        return True
    if stated.span.find("DEALT", "TOTAL", "COLON", "NAME", "ENEMY") or not ruling.expected:
        return False
    # The right figure stands in the post too, and may be the one that was meant.
    unlabelled = (one for one in turn.figures.loose if all(amount.concluded for amount in one.span.amounts))
    could_be_a_die = ruling.expected in turn.faces and stated.value not in turn.faces
    return not could_be_a_die and any(one.value == ruling.expected for one in unlabelled)


def about_enemy_hp(fight: Fight, post: ReadPost, ruling: Ruling[Figure]) -> bool:
    between = fight.bout.since_stated(fight.enemy.life, post) if fight.enemy else ()
    if fight.unfollowed.intersection(between) or abs(ruling.excess) > _LARGEST_SLIP:
        return True
    if fight.bout.unread_figure([post], {ruling.expected}):
        return True
    # Whoever keeps the tally goes by the damage as posted, which may not be what was read.
    return fight.bout.unread_figure([one for one in between if one is not post], {abs(ruling.excess)})


def names_a_stranger(turn: Turn, stated: Stated) -> bool:
    """The figure stands under an unknown name from the story, where the player used to put the troll's own."""
    label = label_before(stated.span)
    if label is None or not is_noun(stated.span.line, label) or turn.troll.labels["hp", label.text]:
        return False
    in_story = any(label.text in line.whole.words for line in turn.post.lines if not line.mechanical)
    return in_story and any(turn.troll.labels["hp", word] for word in words_of(turn.troll.name))


def _is_excusable(slip: Slip | None) -> bool:
    return slip is not None and slip.excusable


def _may_not_be_hp(turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    """It is just the HP lost, a count of uses, or the HP before in a post that also has the right figure."""
    before = ruling.value.working.terms[0].amount
    labelled = first_type(stated.span.tokens) == "HP" or any(amount.out_of for amount in stated.span.amounts)
    if not labelled and stated.value == before - ruling.expected:
        return True
    drop = ruling.expected - stated.value
    if not labelled and 0 < stated.value <= tables.MOST_USES and drop > max(before - ruling.expected, tables.MOST_USES):
        return True
    has_rival = any(one.value == ruling.expected for one in (*turn.figures.loose, *turn.figures.hp))
    return has_rival and (stated.value == before or not stated.span.find("HP"))


def _has_untried_label(turn: Turn, stated: Stated) -> bool:
    """As in "Ammo: 3/20" and "dinner at 7": nothing calls it HP, and this word never stood by the troll's HP."""
    span, clause, label = stated.span, stated.span.clause, label_before(stated.span)
    if label is None or not is_noun(span.line, label) or turn.troll.labels["hp", label.text] or span.find("HP"):
        return False
    worked = any(amount.operands for amount in span.amounts)
    return not (worked or clause.find("NAME", "ME", "TAKES") or clause.says("pronoun"))


def _may_be_anothers(fight: Fight, turn: Turn, stated: Stated) -> bool:
    """A figure that is not tied to this troll, and is just what someone else is on."""
    span, clause = stated.span, stated.span.clause
    if turn.troll.name in clause.names or clause.find("ME"):
        return False
    earlier = Span(span.line, span.sentence.start, span.start)
    if set(earlier.names) == {turn.troll.name} and earlier.find("TAKES") and not earlier.find("DEALS", "HIT"):
        return False  # as in "Vex takes 5, which leaves him at 14"
    nicknamed = any(is_noun(span.line, token) for token in lead_up(span).tokens)
    has_subject = nicknamed or clause.says("pronoun") or clause.says("thing")
    return (has_subject or not span.find("HP")) and stated.value in _hp_of_others(fight, turn)


def _hp_of_others(fight: Fight, turn: Turn) -> Collection[int]:
    """Before and after this post's damage."""
    changes = {0, *(one.value for one in turn.figures.damage)}
    others = [*fight.others(turn.troll), *([fight.enemy] if fight.enemy else [])]
    return {hp - change for other in others for hp in other.possible_hp[:1] for change in changes}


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


def _attacker_wrote(hit: Hit, amount: int) -> bool:
    """The troll took more than was due, and just what stands beside the attack, so it may only have copied."""
    if hit.volley is None or amount <= hit.amounts[0]:
        return False
    lines = {claim.line for claim in hit.volley.claims("dealt", "damage")}
    return any(claim.amount.value == amount for line in lines for claim in line.whole.claims("number"))


def _follows_the_healer(post: ReadPost, stated: Stated) -> bool:
    """The figure is one that a post about healing gave, so any slip may be that post's."""
    return any(line.whole.find("HEAL") and stated.value in _figures_in(line.whole) for line in post.mechanics)


def _figures_in(span: Span) -> set[int]:
    return {amount.value for amount in span.amounts if not amount.out_of}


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


def _hits_on_others(fight: Fight, turn: Turn, between: Sequence[ReadPost]) -> set[int]:
    """In a group, a hit may have been given to the wrong troll."""
    if fight.enemy or len(fight.trolls) < tables.SMALLEST_GROUP:
        return set()
    own = {hit.amounts[0] for hit in turn.troll.hits if len(hit.targets) == 1 and hit.amounts}
    return {amount for post in between for amount in fight.blows.get(post, ())} - own
