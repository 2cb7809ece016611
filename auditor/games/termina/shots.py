"""Checks projectiles, and explosives that are sent up a wall or dropped from it."""

from collections.abc import Sequence

from auditor.games.termina import ambiguities, tables
from auditor.games.termina.items import Item, first_of, of_kind
from auditor.games.termina.shooters import Shot
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import gain_for
from auditor.results import Fact, Verdict


def check_shot(siege: Siege, shot: Shot) -> None:
    docket = siege.docket
    siege.shots[shot.shooter, siege.turn] += 1
    shot.shooter.active = True
    count = siege.shots[shot.shooter, siege.turn]
    name = f"{shot.shooter.name}'s shot {count} of turn {siege.turn}"
    docket.read(shot.post, name, shot.span)
    value = ", ".join(str(die.value) for die in shot.dice[:2])
    docket.lock(shot.post, Fact(f"the dice of {name}", value, "TM-04", shot.span.excerpt, attested=True))
    if not shot.named:
        siege.unnamed_volleys.add(siege.turn)
    twice = count > 1 and siege.turn and siege.turn not in siege.unnamed_volleys
    if twice and siege.bout.pinned(ambiguities.VOLLEYS) == "one":
        docket.report(shot.post, Verdict.ERROR, "TM-50", f"{shot.shooter.name} shoots twice in one turn.", [shot.span])
    if siege.breached == "wall" and shot.named and shot.shooter.setup.says("on_the_wall"):
        message = f"{shot.shooter.name} shoots after falling with the wall."
        docket.report(shot.post, Verdict.ERROR, "TM-61", message, [shot.span], once=shot.shooter)
    _check_result(siege, shot, value)


def _check_result(siege: Siege, shot: Shot, dice: str) -> None:
    docket, roll = siege.docket, shot.dice[0]
    hit = shot.says("hit_roll", "area") or any(word.is_a_ruling for word in of_kind(shot.items, "SUCCESS", "FATAL"))
    hit |= len(shot.dice) > 1 and shot.says("SUCCESS", "PART")
    missed = shot.says("MISS") or (
        not hit and (shot.says("NONE") or roll.value > max(_levels(shot), default=max(tables.LEVELS)))
    )
    before_roll = shot.items[: shot.items.index(roll)]
    thrown = _odds(before_roll) or (
        first_of(before_roll, "EXPLOSIVE", "load") and not first_of(before_roll, "FIRES", "needs")
    )
    if thrown or any(item.meaning == "bombchu" for item in before_roll):
        _check_explosive(siege, shot, hit=hit and not missed)
    elif hit != missed:
        _check_aim(siege, shot, hit=hit)
    else:
        docket.cannot_follow(shot.post, "The result of this shot could not be read.", shot.span)
    aimed = f" at {shot.target.name}" if shot.target else ""
    siege.bout.ledger.act(
        shot.post, shot.shooter.life, f"rolls {dice}{aimed}: {'hit' if hit and not missed else 'miss'}"
    )


def _odds(items: Sequence[Item]) -> Item | None:
    """Written "1 in 3", or "1/3" where the clause calls it a chance."""
    fractions = (item for item in of_kind(items, "progress") if item.span.clause.says("chance"))
    return first_of(items, "odds") or next(fractions, None)


def _levels(shot: Shot) -> set[int]:
    thrown = [arm for arm in shot.shooter.setup.arms if arm.weapon.family in ("bow", "boomerang", "spear")]
    return {arm.level for arm in thrown if arm.level} or {item.value for item in of_kind(shot.items, "level", "needs")}


def _check_aim(siege: Siege, shot: Shot, *, hit: bool) -> None:
    docket, roll, levels = siege.docket, shot.dice[0], _levels(shot)
    if not levels or roll.kind == "area":
        docket.cannot_follow(shot.post, f"{shot.shooter.name}'s weapon level or roll is not known.", shot.span)
    elif hit in {roll.value <= level for level in levels}:
        docket.verified(shot.post)
    else:
        called = "hit" if hit else "miss"
        message = f"{shot.shooter.name} hits on {max(levels)} or less, and a {roll.value} is called a {called}."
        favoured = shot.shooter if hit else shot.target
        sure = len([die for die in shot.dice if die.kind != "area"]) <= 1 + (hit and not first_of(shot.items, "area"))
        verdict = Verdict.ERROR if sure and shot.named else Verdict.QUESTION
        docket.report(shot.post, verdict, "TM-51", message, [shot.span], gain=gain_for(favoured))
    if hit:
        _check_area(siege, shot)


def _check_area(siege: Siege, shot: Shot) -> None:
    docket, target = siege.docket, shot.target
    die = first_of(shot.items, "area") or next(iter(shot.dice[1:2]), None)
    if die is None or die.value not in tables.HIT_AREAS:
        docket.skip(shot.post, "No hit area roll was read for this hit.", shot.span)
        return
    parts = {item.meaning for item in of_kind(shot.items, "PART")}
    due, deadly = tables.HIT_AREAS[die.value], die.value in tables.DEADLY_AREAS
    carrier = target is not None and bool(target.setup.cargo.keys() & {"keg", "bomb"})
    explodes = any(item.holds("EXPLOSIVE") or item.span.says("goes_off") for item in shot.items)
    said_area = f"A hit area of {die.value} is the {due.replace('_', ' ')}"
    if parts and due not in parts and not (explodes and die.value == tables.EXPLOSIVE_AREA):
        message = f"{said_area}{', and kills' * deadly}. It is given as the {min(parts).replace('_', ' ')}."
        docket.report(shot.post, Verdict.ERROR, "TM-52", message, [shot.span])
    elif shot.says("FATAL") != shot.says("SPARED", "spared") and shot.says("FATAL") != deadly:
        message = f"{said_area}, which {'kills' if deadly else 'does not kill'}. The post says otherwise."
        docket.report(shot.post, Verdict.ERROR, "TM-52", message, [shot.span])
    elif not parts and (limb := _other_limb(die, due)):
        docket.report(shot.post, Verdict.QUESTION, "TM-52", f"{said_area}. It is given as the {limb}.", [shot.span])
    elif deadly and _only_wounds(shot):
        docket.report(
            shot.post, Verdict.QUESTION, "TM-52", f"{said_area}, which kills. Only a wound is given.", [shot.span]
        )
    elif carrier and die.value == tables.EXPLOSIVE_AREA and not shot.post.says("knocked_down", in_story=True):
        message = (
            "A 6 sets off a carried explosive and costs every other attacker a turn, and the post does not say so."
        )
        still_carrying = not siege.spent.total() and "head" in parts
        docket.report(shot.post, Verdict.ERROR if still_carrying else Verdict.QUESTION, "TM-53", message, [shot.span])
    siege.delayed = True
    if target:
        target.active = True
        killed = shot.says("FATAL") or (deadly and (not parts or due in parts))
        target.fate = "dead" if killed else target.fate
        target.wounds += not killed
        siege.march(target).stopped = not killed


def _other_limb(die: Item, due: str) -> str | None:
    """A limb named without its side, as in "Area 2, in the arm"."""
    limbs = {"arm", "leg"} & set(die.span.sentence.words)
    return limbs.pop() if len(limbs) == 1 and due.partition("_")[2] not in ("", *limbs) else None


def _only_wounds(shot: Shot) -> bool:
    wounded = any(word.span.says("wounded") and word.is_a_ruling for word in of_kind(shot.items, "WOUND"))
    return wounded and not any(line.whole.find("FATAL") for line in shot.post.lines)


def _check_explosive(siege: Siege, shot: Shot, *, hit: bool) -> None:
    docket = siege.docket
    dropped = shot.shooter.setup.says("on_the_wall") or shot.span.says("dropped_on")
    due, rule = (tables.ODDS_DROPPED, "TM-65") if dropped else (tables.ODDS_SENT_UP, "TM-64")
    odds, march = _odds(shot.items), siege.march(shot.target if dropped and shot.target else shot.shooter)
    docket.verified(shot.post)
    docket.skip(shot.post, "The rulebook does not say which faces make these odds, so the die is unchecked.", shot.span)
    if odds and odds.numbers[0] == 1 and odds.value != due:
        message = f"The odds are given as 1 in {odds.value}, and are 1 in {due}."
        docket.report(shot.post, Verdict.ERROR, rule, message, [odds.span])
    elif march.turns and 0 < siege.turn < march.turns - 1:
        message = f"An explosive is thrown on turn {siege.turn}, before the attacker is at the foot of the wall."
        docket.report(shot.post, Verdict.QUESTION, "TM-65" if dropped else "TM-63", message, [shot.span])
    others = {item.meaning for item in of_kind(shot.items, "NAME")} - {shot.shooter.name}
    if hit and len(others) == 1 and shot.says("SPARED", "spared") and not shot.says("FATAL"):
        docket.report(
            shot.post, Verdict.QUESTION, rule, "An explosive that hits kills, and this one does not.", [shot.span]
        )
    elif hit and shot.target:
        shot.target.fate = "dead"
