"""Signs that a figure disagrees because the thread was misread. Any one of them turns an error into a question."""

from collections.abc import Collection, Sequence

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.strikes import Strike
from auditor.games.hivestuck.toll import Toll
from auditor.games.hivestuck.words import names_in, places
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.readings import Slip


def about_hp(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    if _is_excusable(ruling.slip) or _may_be_anothers(fight, turn, ruling, stated):
        return True
    between = [post for post in fight.bout.since_stated(turn.troll.life, turn.post) if post is not turn.post]
    if fight.unfollowed.intersection(between):
        return True
    if ruling.slip:
        return False
    if ruling.excess > 0 and (_unseen_heal(turn, between) or _unseen_defence(turn, ruling.value, ruling.excess)):
        return True
    misaimed = -ruling.excess in _hits_on_others(fight, turn, between)
    return misaimed or fight.bout.unread_figure(between, {abs(ruling.excess), ruling.played})


def about_damage_taken(fight: Fight, turn: Turn, loss: Ruling[Toll]) -> bool:
    if _is_excusable(loss.slip) or fight.bout.unread_figure([turn.post], {loss.expected}):
        return True
    return _unseen_defence(turn, loss.value, -loss.excess)


def about_damage(fight: Fight, turn: Turn, ruling: Ruling[Strike], stated: Stated) -> bool:
    if _is_excusable(ruling.slip):
        return True
    labelled = stated.span.find("DEALT", "TOTAL", "COLON", "NAME", "ENEMY") is not None
    right_figure_unread = ruling.expected not in turn.faces and fight.bout.unread_figure([turn.post], {ruling.expected})
    return bool(ruling.expected) and right_figure_unread and not labelled


def about_enemy_hp(fight: Fight, post: ReadPost, ruling: Ruling[Figure]) -> bool:
    between = fight.bout.since_stated(fight.enemy.life, post) if fight.enemy else ()
    if fight.unfollowed.intersection(between):
        return True
    return fight.bout.unread_figure([post], {ruling.expected})


def _is_excusable(slip: Slip | None) -> bool:
    return slip is not None and slip.excusable


def _may_be_anothers(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    """A figure that is not tied to this troll, and is just what someone else is on, or has a better rival."""
    clause = stated.span.clause
    if turn.troll.name in names_in(clause) or clause.find("ME"):
        return False
    if not stated.span.find("HP") and fight.bout.unread_figure([turn.post], {ruling.expected}):
        return True
    in_sentence = not stated.span.find("HP") or clause.says("pronoun") or clause.says("thing")
    return in_sentence and stated.value in _hp_of_others(fight, turn)


def _hp_of_others(fight: Fight, turn: Turn) -> Collection[int]:
    """Before and after this post's damage."""
    changes = {0, *(one.value for one in turn.figures.damage)}
    others = [*fight.others(turn.troll), *([fight.enemy] if fight.enemy else [])]
    return {hp - change for other in others for hp in other.possible_hp[:1] for change in changes}


def _unseen_heal(turn: Turn, between: Sequence[ReadPost]) -> bool:
    if turn.troll.heals:
        return False
    lines = (line for post in (*between, turn.post) for line in post.mechanics if not line.whole.find("TIER"))
    return any(line.whole.find("HEAL") for line in lines)


def _unseen_defence(turn: Turn, result: Toll, saved: int) -> bool:
    """Just what a defence would save, in a post that speaks of one that was not recognised."""
    if result.defence or turn.abilities(*tables.DEFENCES, at_least=Strength.NAMED):
        return False
    whole_hits = {amount for hit in result.hits for amount in hit.amounts}
    if not whole_hits or saved not in (*whole_hits, *tables.DEFENSIVE_A_REDUCTION):
        return False
    sources = places(turn.post.mechanics, "SOURCE")
    unknown_source = any(span.clause.says("use") and not span.clause.find("ABILITY") for span in sources)
    in_story = any(not cue.line.mechanical for cue in turn.post.saying("block", in_story=True))
    return unknown_source or (in_story and bool(turn.abilities(*tables.DEFENCES)))


def _hits_on_others(fight: Fight, turn: Turn, between: Sequence[ReadPost]) -> set[int]:
    """In a group, a hit may have been given to the wrong troll."""
    if fight.enemy or len(fight.trolls) < tables.SMALLEST_GROUP:
        return set()
    own = {hit.amounts[0] for hit in turn.troll.hits if len(hit.targets) == 1 and hit.amounts}
    return {amount for post in between for amount in fight.blows.get(post, ())} - own
