"""Whether it was a fighter's turn, and what a first turn allows."""

from auditor.games.fallen_grid.double_posts import repeats
from auditor.games.fallen_grid.doubts import breach, doubt_about, excuse, excusing
from auditor.games.fallen_grid.post_kinds import may_be_a_turn
from auditor.games.fallen_grid.reading.words import any_says
from auditor.games.fallen_grid.state import Battle, Combatant, Turn
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.results import Verdict


def check_order(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    last = battle.turns.last(fighter)
    due = [one for one in battle.joined if not one.life.out and not one.afflicted]
    due = [one for one in due if one.introduced_in and one.introduced_in.number < (last or turn.post).number]
    passed = battle.turns.take(fighter, turn.post, due)
    if fighter.under_ruling:
        return
    if len(battle.joined) < 2:
        _report_no_opponent(battle, turn)
    elif last is None:
        _check_first_round(battle, turn)
    elif passed:
        _check_passed(battle, turn, passed, last)


def _report_no_opponent(battle: Battle, turn: Turn) -> None:
    """An opponent who has posted may have an introduction that was not understood."""
    fighter = turn.fighter
    others = {other.character.account for other in battle.fighters if other is not fighter}
    earlier = (post for post in battle.docket.posts[: turn.post.number] if post.post.account in others)
    unsure = not others or any(not line.aside for post in earlier for line in post.lines)
    verdict = Verdict.QUESTION if unsure else Verdict.ERROR
    message = f"{fighter.name} takes a turn, and no opponent's introduction was found before it."
    battle.docket.report(turn.post, verdict, "FG-09", message, gain=Gain(fighter.name), once=fighter)


def _check_passed(battle: Battle, turn: Turn, passed: list[Combatant], last: ReadPost) -> None:
    between = battle.turns.between(turn.fighter, battle.docket.posts)
    # A post that was not read as a turn may still have been one.
    posted = {post.post.account for post in between if not all(line.aside for line in post.lines)}
    passed = [other for other in passed if other.character.account not in posted]
    agreed = turn.post.says("order_talk") or any(post.says("order_talk", in_story=True) for post in between)
    if agreed or not passed:
        return
    doubt = doubt_about(turn, "actions")
    if turn.post.says("continuing", in_story=not between) or (not between and turn.post.says("correction")):
        doubt = "It may be the rest of the turn before, or a correction of it."
    elif not between and repeats(turn.post, last):
        doubt = f"It has the same words as post {last.number}, and may have been sent twice."
        for attack in (one for foe in turn.foes for one in foe.pending if one.attacker is turn.fighter):
            attack.optional = True
    elif not any(line.holds("ROLL") for line in turn.post.lines):
        doubt = "It has no dice, and may only add to the turn before."
    elif _may_be_no_whole_turn(battle, last):
        doubt = f"Post {last.number} was taken for their turn, and may only be story or a remark."
    elif unread := next((post for post in between if _is_by(post, passed) and may_be_a_turn(post)), None):
        doubt = _unread(unread)
    elif any(_may_have_fallen(battle, turn, other) for other in passed):
        doubt = "They may have been knocked out without posting it."
    message = f"{turn.fighter.name} takes a turn before {' and '.join(one.name for one in passed)}, who was next."
    turn.void = breach(battle, turn, "FG-10", message, [], doubt) is Verdict.ERROR
    turn.out_of_order = True


def _is_by(post: ReadPost, fighters: list[Combatant]) -> bool:
    return any(one.character.account == post.post.account for one in fighters)


def _unread(post: ReadPost) -> str:
    return f"Post {post.number} may have been a turn that was not read."


def _may_be_no_whole_turn(battle: Battle, post: ReadPost) -> bool:
    record = battle.docket.records[post]
    unfinished = not record.verified or bool(record.skipped) or post.says("to_be_continued", in_story=True)
    return unfinished and not post.post.rolls


def _may_have_fallen(battle: Battle, turn: Turn, fighter: Combatant) -> bool:
    most = sum(max(attack.damages, default=0) for attack in fighter.pending)
    returns = battle.survey.last_post[fighter.character.account] > turn.post.number
    return not returns and most >= (fighter.life.played or 0)


def _check_first_round(battle: Battle, turn: Turn) -> None:
    """Only the highest roller may let someone pass, and may then come at any point of the round."""
    fighter = turn.fighter
    rolls = {other: other.initiative for other in battle.joined if other.initiative is not None}
    if len(rolls) < len(battle.joined) or any(other.turns > 1 for other in rolls):
        return
    second = sorted(rolls.values())[-2]
    waiting = (other for other in rolls if not (other.turns or other.may_have_had_turn or other.life.out))
    ahead = next((other for other in waiting if rolls[fighter] < rolls[other] <= second), None)
    if ahead is None:
        return
    doubt = doubt_about(turn, "actions")
    if battle.docket.posts_saying("order_talk", 1, turn.post.number):
        doubt = "The players may have agreed on it."
    elif unread := ahead.unread_turn or fighter.unread_turn:
        doubt = _unread(unread)
    message = f"{fighter.name} rolled {rolls[fighter]}, and goes before {ahead.name}, who rolled {rolls[ahead]}."
    breach(battle, turn, "FG-10", message, [], doubt)


def check_first_turn(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    # The ban is on techniques, so an item or a trait may be hostile.
    attacks = [one for one in turn.deeds if one.swings and not one.span.says("item_or_trait")]
    if fighter.turns > 1 or fighter.may_have_had_turn or fighter.was_attacked or not attacks:
        return
    owned = (effect for effect in fighter.abilities.values() if not effect.listed)
    if any(effect.first_turn for effect in (*fighter.in_force, *owned, *(one.effect for one in turn.deeds))):
        return
    if (boon := excusing(turn, "actions")) and boon.since is None:
        excuse(battle, turn, boon.name, "an attack on the first turn", attacks[0].span)
        return
    doubt = doubt_about(turn, "actions")
    if not any(one.deals_damage or one.technique or any_says(one.spans, "attack_kind") for one in attacks):
        doubt = "No damage is rolled, so it may not be aimed at an opponent."
    elif unread := fighter.unread_turn or _unread_attack(turn):
        doubt = _unread(unread)
    message = f"{fighter.name} attacks on their first turn, unprovoked, and names no ability that allows it."
    turn.void = breach(battle, turn, "FG-12", message, [action.span for action in attacks], doubt) is Verdict.ERROR


def _unread_attack(turn: Turn) -> ReadPost | None:
    """An opponent's post with dice, which may have provoked the fighter."""
    posts = (foe.unread_turn for foe in turn.foes if foe.unread_turn)
    return next((post for post in posts if any(line.holds("ROLL") for line in post.lines)), None)
