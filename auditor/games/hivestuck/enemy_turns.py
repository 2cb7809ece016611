"""One post against a mini-boss or a boss: a new round attack, a bonus attack or a half-hour action."""

from dataclasses import replace

from auditor.games.hivestuck import allowances, boss, enemy_hp, faulty, healing, health, order, rounds, tables
from auditor.games.hivestuck.damage import Blows
from auditor.games.hivestuck.fighters import Enemy
from auditor.games.hivestuck.guard import raise_guard
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.support import Support
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.words import is_about_another_post, spans
from auditor.reading.claims import Span
from auditor.replay.bout import Stated
from auditor.results import Verdict


def act(fight: Fight, enemy: Enemy, turn: Turn, support: Support | None) -> None:
    troll = turn.troll
    turn.late = fight.mode is Mode.BOSS and boss.is_late(enemy, turn.post)
    had_guard, new_round = troll.guard is not None, _is_new_round_attack(fight, turn)
    heals_itself = support is not None and support.patient is troll
    if support and heals_itself:
        healing.heal(fight, turn, support)
    blows = _open_round(fight, enemy, turn) if new_round else _act_again(fight, enemy, turn, support)
    if support and not heals_itself:
        healing.heal(fight, turn, support)
    raise_guard(fight, turn, just_dodged=had_guard and new_round)
    _check_placement(fight, turn, new_round=new_round)
    if allowances.check_uses(fight, turn) and not new_round:
        turn.void = True
    if blows:
        enemy_hp.take_blows(fight, enemy, turn, blows, new_round=new_round)
        if fight.mode is Mode.BOSS:
            boss.check_total(fight, enemy, turn, blows)
    enemy_hp.tally(fight, enemy, turn.post, _enemy_figures(enemy, turn), troll)


def _enemy_figures(enemy: Enemy, turn: Turn) -> list[Stated]:
    stated = turn.troll.by_habit("enemy", turn.figures.enemy_hp or turn.figures.loose)
    # A vague figure that is just the troll's own HP says nothing of an enemy that is far from it.
    own = set(turn.troll.possible_hp).difference(enemy.possible_hp)
    stated = [one for one in stated if one.sure or one.value not in own]
    return [replace(one, sure=False) if _may_be_other_hp(enemy, turn, one) else one for one in stated]


def _may_be_other_hp(enemy: Enemy, turn: Turn, stated: Stated) -> bool:
    """The troll's own HP, where the enemy is not named; or the enemy's before the attack, given above it."""
    if stated.value in turn.troll.possible_hp and not stated.span.clause.find("ENEMY"):
        return True
    lines = turn.post.lines
    above = all(lines.index(stated.span.line) < lines.index(one.span.line) for one in turn.figures.damage)
    return bool(turn.figures.damage) and above and stated.value + enemy.working.total in enemy.possible_hp


def _open_round(fight: Fight, enemy: Enemy, turn: Turn) -> Blows | None:
    troll = turn.troll
    if fight.mode is Mode.BOSS:
        boss.take_new_round_attack(fight, turn)
    else:
        order.take_turn(fight, turn)
    troll.rounds.append(fight.round)
    rows = rounds.dodge(fight, enemy, turn)
    turn.incoming |= {amount for event in troll.pending for amount in event.amounts} | {row.taken or 0 for row in rows}
    health.settle(fight, turn)
    if fight.mode is Mode.BOSS and troll.is_surely_kid and turn.dice != "2d4":
        faulty.take_damage_as_written(fight, turn)
        return None
    return rounds.new_round_attack(fight, enemy, turn, rows)


def _act_again(fight: Fight, enemy: Enemy, turn: Turn, support: Support | None) -> Blows | None:
    health.settle(fight, turn)
    if fight.mode is Mode.BOSS:
        boss.take_half_hour(fight, turn)
    if support and not turn.figures.claims_damage:
        return None
    kids_task = fight.mode is Mode.BOSS and turn.troll.is_surely_kid
    if faulty.dice_fit(turn) and not kids_task:
        blows = rounds.further_attack(fight, enemy, turn)
        _check_needs_ability(fight, turn, blows)
        return blows
    faulty.take_damage_as_written(fight, turn, kids_task=kids_task)
    return None


def _check_needs_ability(fight: Fight, turn: Turn, blows: Blows) -> None:
    """Against a mini-boss, only an ability gives a second attack in a round."""
    plain = turn.dice == "2d6" and bool(blows.strike.hits) and not turn.abilities(Kind.OFFENSIVE_B)
    if fight.mode is not Mode.MINI_BOSS or not plain or not blows.stated or fight.docket.has_finding(turn.post):
        return
    # Alone, or after the others, it may be the next new round attack.
    accounts = {troll.account for troll in fight.standing}
    out_of_turn = fight.just_went(turn.troll) and len(accounts) == len(fight.standing) > 1
    if out_of_turn:
        message = f"{turn.troll.name} makes a bonus attack with a weapon alone; it takes an ability."
        turn.void = blows.stated.sure
        fight.report(turn, Verdict.ERROR if turn.void else Verdict.QUESTION, "HS-80", message, [blows.stated.span])


def _is_new_round_attack(fight: Fight, turn: Turn) -> bool:
    troll, post = turn.troll, turn.post
    may_be_kid = troll.profile.age in ("kid", None)
    if turn.dice != "2d6" and not (may_be_kid and turn.dice == "2d4"):
        return False
    if fight.mode is Mode.MINI_BOSS:
        return not _is_bonus_attack(fight, turn)
    if turn.dice == "2d4" and troll.is_kid and turn.figures.claims_damage and troll.last_was_late:
        return True  # these dice are for nothing else, and the last was for the round before
    half_hour = any(_declares(cue) for cue in post.saying("half_hour"))
    if fight.round not in troll.rounds:
        return post.says("new_round") or not half_hour
    said_again = any(_declares(cue) and not cue.clause.says("another_time") for cue in post.saying("new_round"))
    return said_again and not half_hour


def _declares(cue: Span) -> bool:
    return not (cue.clause.says("negation") or cue.clause.says("ahead") or is_about_another_post(cue))


def _is_bonus_attack(fight: Fight, turn: Turn) -> bool:
    """Offensive B rolls the same dice as a new round attack."""
    if not turn.troll.rounds:
        return False
    said = turn.post.says("bonus_attack")
    if not fight.just_went(turn.troll):
        return said and not any(one.value for one in turn.figures.taken)
    hint = Strength.HINTED if len(fight.standing) > 1 else Strength.NAMED
    return said or bool(turn.abilities(Kind.OFFENSIVE_B, at_least=hint))


def _check_placement(fight: Fight, turn: Turn, *, new_round: bool) -> None:
    """Against an enemy, each ability belongs either in the new round attack or outside it."""
    against_boss = fight.mode is Mode.BOSS
    for use in (use for use in turn.uses if use.sure and not turn.void):
        supports, doubles = use.ability.kind in tables.SUPPORTS, use.ability.kind is Kind.OFFENSIVE_B
        if new_round and against_boss and (supports or doubles):
            rule, message = (
                "HS-100",
                f"{use.ability} is used in the new round attack, and must replace a half-hour action.",
            )
        elif new_round and doubles:
            rule, message = "HS-84", f"{use.ability} is used in the new round attack, and must go in a post of its own."
        elif against_boss and supports and turn.figures.claims_damage:
            rule, message = "HS-97", f"One half-hour action is used for both an attack and {use.ability}."
        else:
            continue
        fight.report(turn, Verdict.ERROR, rule, message, spans(use.span))
        turn.void = True
