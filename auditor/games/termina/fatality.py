"""The Hit Roll. The rulebook's two rules for it are opposites, so a fight's rolls are judged together at its end."""

from auditor.games.termina.ambiguities import FATAL_RULE
from auditor.games.termina.fight import Blow, Fight, HitRoll
from auditor.games.termina.items import of_kind
from auditor.games.termina.state import Warrior, gain_for
from auditor.games.termina.tables import FATAL_UP_TO, LEVELS
from auditor.results import ReadingMet, Verdict


def kills(reading: str, level: int, face: int) -> bool:
    return face <= FATAL_UP_TO[level] if reading == "table" else face > level


def is_fatal(fight: Fight, blow: Blow) -> bool:
    """Whether the post takes this success to be fatal."""
    attack, die = blow.attack, blow.attack.hit_roll
    fatal = attack.says("FATAL")
    survived = attack.says("spared", "SPARED") or attack.rules("WOUND", "CLASH") or attack.contact is not None
    levels = _levels(blow)
    if not levels:
        fight.docket.skip(blow.post, f"{blow.attacker.name}'s weapon level is not known.", attack.span)
    elif die is None and levels != [max(LEVELS)]:
        fight.docket.skip(blow.post, "No Hit Roll was read for this success.", attack.span)
    elif die and fatal != survived:
        fitting = {one for one in FATAL_RULE.readings for level in levels if kills(one, level, die.value) == fatal}
        fight.hit_rolls.append(HitRoll(blow, die.span, die.value, levels[0], fatal, frozenset(fitting)))
    elif die:
        return kills("table", levels[0], die.value) and not attack.contact
    else:
        return fatal or not survived
    return fatal and not survived


def _levels(blow: Blow) -> list[int]:
    """The levels that the attacker may be striking at."""
    arms = blow.attacker.in_hand
    if arms and all(arm and arm.level for arm in arms):
        return list(dict.fromkeys(arm.level for arm in arms if arm and arm.level))
    stated = {item.value for item in of_kind(blow.attack.tail, "level") if item.value in LEVELS}
    return list(stated) if len(stated) == 1 else []


def fall(fight: Fight, blow: Blow, target: Warrior) -> None:
    target.fate = "beaten" if fight.spar else "dead"
    if fight.owed_disarm and fight.owed_disarm.attacker is blow.attacker:
        fight.owed_disarm = None
    foes = [warrior for warrior in fight.standing if warrior.active]
    targets = {(one.attacker, one.target) for one in fight.blows}
    if not any((one, other) in targets for one in foes for other in foes):
        fight.winners = foes or [blow.attacker]


def judge_hit_rolls(fight: Fight) -> None:
    rolls, docket = fight.hit_rolls, fight.docket
    pinned = fight.bout.pinned(FATAL_RULE)
    reading = pinned or max(FATAL_RULE.readings, key=lambda one: sum(one in roll.readings for roll in rolls))
    for roll in rolls:
        docket.verified(roll.blow.post)
        if reading not in roll.readings:
            _report(fight, roll, reading, certain=bool(pinned) or not roll.readings)
    telling = [roll for roll in rolls if roll.readings == {reading}]
    if pinned or not telling:
        return
    meaning = FATAL_RULE.readings[reading]
    if reading != "table":
        met = ReadingMet(FATAL_RULE.key, FATAL_RULE.question, reading, meaning, telling[0].blow.post.post.id)
        docket.readings.setdefault((FATAL_RULE.key, reading), met)
    deaths = [roll for roll in telling if roll.called_fatal and not fight.spar]
    for roll in deaths or telling[: reading != "table"]:
        message = f"{_described(roll)} That holds only if {meaning}; the rulebook says both. A pin would settle it."
        docket.report(
            roll.blow.post, Verdict.NOTE if reading == "table" else Verdict.QUESTION, "TM-34", message, [roll.span]
        )


def _described(roll: HitRoll) -> str:
    called = "fatal" if roll.called_fatal else "not fatal"
    return f"{roll.blow.attacker.name}'s Hit Roll of {roll.face} at level {roll.level} is called {called}."


def _report(fight: Fight, roll: HitRoll, reading: str, *, certain: bool) -> None:
    blow = roll.blow
    due = "does not kill" if roll.called_fatal else "kills"
    if not roll.readings:
        why = f"It {due} by the table, and also if a roll above the level kills."
    else:
        why = (
            f"It {due} if {FATAL_RULE.readings[reading]}, as {'staff ruled' if certain else 'elsewhere in this fight'}."
        )
    favoured = blow.attacker if roll.called_fatal else blow.target
    verdict = blow.verdict if certain else Verdict.QUESTION
    gain = gain_for(favoured)
    fight.docket.report(
        blow.post, verdict, "TM-34", f"{_described(roll)} {why}", [roll.span, blow.attack.span], gain=gain
    )
