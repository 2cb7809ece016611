"""Changes of weapon: switches and disarms."""

from collections import Counter
from collections.abc import Sequence

from auditor.games.termina import ambiguities
from auditor.games.termina.evasion import enter, score_now
from auditor.games.termina.fight import Blow, Fight
from auditor.games.termina.items import Item, of_kind
from auditor.games.termina.setups import Arm, arm_named
from auditor.games.termina.state import Switch, Warrior
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Verdict

_SAME_DICE = 5


def spare_arms(warrior: Warrior) -> list[Arm]:
    return [arm for arm in warrior.setup.arms if arm is not warrior.arm and arm not in warrior.dropped]


def arms_drawn(warrior: Warrior, sentence: Sequence[Item]) -> list[Arm]:
    """The weapons that a sentence about a switch may mean."""
    named = [arm_named(warrior.setup.arms, item.meaning) for item in of_kind(sentence, "WEAPON")]
    return [arm for arm in named if arm in spare_arms(warrior)] or ([] if named else spare_arms(warrior))


def notice_spare_arms(warrior: Warrior, items: Sequence[Item]) -> None:
    """Any mention of a spare weapon may be a switch, in words that are not understood."""
    if of_kind(items, "WEAPON"):
        warrior.may_switch([arm for arm in arms_drawn(warrior, items) if arm is not warrior.first_arm])


def declare_switch(fight: Fight, post: ReadPost, warrior: Warrior, sentence: Sequence[Item], word: Item) -> None:
    """A player speaks of a switch, which takes effect at the Overseer's word."""
    drawn = arms_drawn(warrior, sentence)
    if not fight.blows or warrior.switch or not word.span.says("switches") or word.span.clause.says("refused"):
        return
    if not drawn:
        # To a weapon that was not recognised, or to none.
        warrior.sure = fight.order_known = False
    elif word.is_declared and of_kind(sentence, "WEAPON"):
        warrior.declared_arms = drawn
        fight.docket.checked(post, f"{warrior.name}'s change of weapon", word.span.sentence)


def switch(fight: Fight, post: ReadPost, warrior: Warrior, sentence: Sequence[Item], word: Item) -> None:
    """The Overseer says that a weapon is changed."""
    drawn = arms_drawn(warrior, sentence) or warrior.declared_arms
    if warrior.switch or not (drawn or of_kind(sentence, "UNARMED")):
        return
    warrior.switch, warrior.asked_to_switch = Switch(warrior.arm), False
    warrior.declared_arms = []
    warrior.in_hand, warrior.wounds_at_change = [*drawn] or [None], warrior.wounds
    fight.docket.checked(post, f"{warrior.name}'s change of weapon", word.span.sentence)
    fight.bout.ledger.act(post, warrior.life, "changes weapon")
    enter(fight.bout, post, warrior, score_now(fight.bout, warrior), None)


def end_switch(fight: Fight, blow: Blow) -> None:
    """At the switcher's next attack: was a turn given up, and was one attack made at -2?"""
    warrior, docket = blow.attacker, fight.docket
    recent = [one.attacker is warrior for one in fight.blows[-2:]]
    warrior.asked_to_switch &= any(recent)
    warrior.declared_arms = []
    if (change := warrior.switch) is None:
        return
    warrior.switch = None
    if fight.order_known and len(fight.warriors) == 2 and any(recent) and not change.attacks:
        message = f"{warrior.name} changes weapon and attacks without giving up a turn."
        fight.report(blow, blow.verdict, "TM-39", message, Gain(warrior.name))
    elif change.unpenalised and not change.penalised and not any(recent):
        post, span = change.unpenalised
        message = f"No attack after {warrior.name}'s change of weapon is made at -2 ES."
        docket.report(post, Verdict.ERROR, "TM-40", message, [span], gain=Gain(warrior.name, "2 ES"))


def _disarms(ask: Ask, earlier: Sequence[int], blow: Blow) -> bool:
    face, count = Counter([*earlier, *blow.attack.faces]).most_common(1)[0]
    if count < _SAME_DICE:
        return False
    fitting = {
        "any_five": True,
        "triple_first": earlier.count(face) == 3,
        "pair_first": blow.attack.faces.count(face) == 3,
    }
    return fitting[ask.reading(ambiguities.DISARM_PATTERN)] and (
        blow.succeeded or ask.reading(ambiguities.DISARM_NEEDS_HIT) == "no"
    )


def note_dice(fight: Fight, blow: Blow) -> None:
    """After an attack: remembers its dice, and whether they call for a disarm."""
    blow.earlier_faces, blow.attacker.last_faces = blow.attacker.last_faces, blow.attack.faces
    armed = blow.target is not None and blow.target.arm is not None and not blow.target.fate
    if armed and blow.earlier_faces and blow.attack.faces:
        due = fight.bout.likeliest(lambda ask: _disarms(ask, blow.earlier_faces, blow))
        if due and blow.target:
            fight.owed_disarm = blow
            blow.target.may_hold(None)  # the disarm may be told in words that are not understood


def check_overlooked_disarm(fight: Fight) -> None:
    blow, fight.owed_disarm = fight.owed_disarm, None
    if blow is None or blow.target is None or blow.post.says("disarm_talk", in_story=True):
        return
    certain = all(fight.bout.possible(lambda ask: _disarms(ask, blow.earlier_faces, blow)))
    dice = blow.two_turns
    message = f"{blow.attacker.name} rolls {dice}. Five equal dice disarm {blow.target.name}, and no disarm is called."
    verdict = blow.verdict if certain else Verdict.QUESTION
    fight.report(blow, verdict, "TM-41", message, Gain(blow.target.name))


def disarm(fight: Fight, post: ReadPost, word: Item) -> None:
    """The Overseer says that the last attack disarms."""
    blow = fight.owed_disarm or next((one for one in reversed(fight.blows[-2:]) if _has_five(one)), fight.blows[-1])
    target, fight.owed_disarm = blow.target, None
    if target is None or target.arm is None or blow.disarmed or (target.dropped and not _has_five(blow)):
        return
    blow.disarmed = True
    known = blow.earlier_faces and blow.attack.faces
    if not known or (not _has_five(blow) and not word.span.says("disarms")):
        fight.docket.skip(post, "The dice behind this disarm were not read.", word.span)
        target.may_hold(None, *spare_arms(target))
        return
    if not fight.bout.permits(post, "this disarm", lambda ask: _disarms(ask, blow.earlier_faces, blow), word.span):
        dice = f"{blow.attacker.name}'s {blow.two_turns}"
        message = f"{target.name} is disarmed, but {dice} do not make the five equal dice needed."
        fight.docket.report(post, blow.verdict, "TM-41", message, [word.span.sentence], gain=Gain(blow.attacker.name))
    target.dropped.append(target.arm)
    target.in_hand, target.wounds_at_change = [None], target.wounds
    fight.bout.ledger.act(post, target.life, "is disarmed")
    enter(fight.bout, post, target, score_now(fight.bout, target), None)


def _has_five(blow: Blow) -> bool:
    return max(Counter([*blow.earlier_faces, *blow.attack.faces]).values(), default=0) >= _SAME_DICE
