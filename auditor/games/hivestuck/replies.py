"""A post that attacks nobody: an introduction, a knockout, a defence or guard alone, a ruling, or chatter."""

from auditor.games.hivestuck import allowances, health, tables
from auditor.games.hivestuck.events import Use
from auditor.games.hivestuck.figures import Figures
from auditor.games.hivestuck.guard import raise_guard
from auditor.games.hivestuck.hp_slips import LATE_DEFENCE_RULE
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.toll import fits
from auditor.games.hivestuck.words import spans
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Stated
from auditor.results import Origin, Sum, Verdict


def reply(fight: Fight, turn: Turn) -> None:
    troll, post = turn.troll, turn.post
    sure = [one for one in turn.figures.hp if one.sure]
    known = {max(0, hp) for hp in troll.possible_hp}
    changed = not any(max(0, one.value) in known for one in sure or turn.figures.hp)
    fresh = not troll.has_stated_hp and not troll.pending and not fight.turns.last(troll)
    if _answers(fight, turn, changed=changed):
        health.settle(fight, turn)
    elif sure and fresh:
        health.settle(fight, turn)
        fight.docket.records[post].verified = fight.docket.has_finding(post)
        fight.docket.records[post].opening = True
    elif sure and changed and fight.turns.taken and not fight.over:
        _restate(fight, turn, sure)
    if _may_raise_guard(fight, turn):
        raise_guard(fight, turn, just_dodged=troll.was_guarded or troll.guard is not None)
    if fight.just_went(troll):
        # A remark straight after a turn may repeat what the turn declared.
        turn.uses = [use for use in turn.uses if all(use.ability is not last.ability for last in troll.uses[-1:])]
    allowances.check_uses(fight, turn)
    if fight.enemy and fight.turns.taken and post.says("correction"):
        fight.enemy.possible_hp += [one.value for one in turn.figures.enemy_hp]


def follow_ruling(fight: Fight, post: ReadPost, figures: Figures) -> None:
    """Staff may set a troll's HP. What else a ruling changes cannot be told, so nobody is accused on its heels."""
    ruled = {name: stated[-1] for name, stated in figures.others_hp.items() if name in fight.trolls and stated[-1].sure}
    if not ruled and post.says("ruling", in_story=True):
        fight.unfollowed.add(post)
    for name, given in ruled.items():
        troll = fight.trolls[name]
        if _may_be_a_recap(fight, post, name, given.value):
            troll.possible_hp.append(given.value)
            continue
        troll.possible_hp, troll.slipped_from = [given.value], None
        for hit in troll.hits:
            hit.optional = True  # the ruling may have counted it already
        if given.value > 0:
            troll.fell_in = None
        drift = (troll.life.corrected or 0) - (troll.life.played or 0)
        fight.enter(post, troll, Sum().plus(given.value, "staff's ruling", Origin.DECLARED), given.value, -drift)
        fight.docket.read(post, f"staff's ruling on {name}'s HP", given.span)


def _may_be_a_recap(fight: Fight, post: ReadPost, name: str, hp: int) -> bool:
    """A figure that the troll was on earlier, with no word of a ruling."""
    troll = fight.trolls[name]
    if hp in troll.possible_hp or post.says("ruling", in_story=True) or post.says("correction", in_story=True):
        return False
    earlier = (entry.claimed for entry in fight.bout.ledger.entries if entry.fighter == name)
    return hp == troll.life.start or hp in earlier


def _answers(fight: Fight, turn: Turn, *, changed: bool) -> bool:
    """Whether the post deducts what is pending, rather than repeating an old figure."""
    troll = turn.troll
    if not troll.pending:
        return bool(troll.wounds) and changed and fits(fight, turn)
    defends = bool(turn.abilities(*tables.DEFENCES, at_least=Strength.NAMED))
    if (changed or defends) and fits(fight, turn):
        return True
    gives_new_hp = changed and any(one.sure for one in turn.figures.hp)
    return gives_new_hp and turn.has_story and not turn.post.says("correction")


def _may_raise_guard(fight: Fight, turn: Turn) -> bool:
    if not fight.turns.taken:
        return bool(turn.abilities(Kind.AGILITY_A, at_least=Strength.USED))
    return turn.troll.guard is None or bool(turn.abilities(Kind.AGILITY_A, at_least=Strength.NAMED))


def _restate(fight: Fight, turn: Turn, sure: list[Stated]) -> None:
    """A new HP figure outside a turn, which the next turn may follow from."""
    troll, given = turn.troll, sure[-1]
    if all(one.span.line.aside and not one.span.find("HP") for one in sure):
        return
    regained = given.value - max(troll.possible_hp, default=given.value)
    defences = turn.abilities(*tables.DEFENCES, at_least=Strength.USED) if regained > 0 and not troll.pending else []
    if defences and not fight.just_went(troll):
        message = f"{troll.name} uses {defences[0]} on a hit that was already taken, after play had moved on."
        fight.report(turn, Verdict.QUESTION, LATE_DEFENCE_RULE[fight.mode], message, spans(turn.span(defences[0])))
    else:
        fight.docket.skip(turn.post, "This HP figure is outside a turn, and does not match the ledger.", given.span)
    turn.uses += [Use(ability, turn.span(ability), sure=False) for ability in defences[:1]]
    troll.possible_hp.append(given.value)
