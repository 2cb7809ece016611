"""What a fighter may use: only what the set-up lists, and there only what the fight allows and the sheet has."""

from collections.abc import Sequence

from auditor.games.termina import ambiguities
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, denied, first_of, of_kind, sentences
from auditor.games.termina.scores import declared
from auditor.games.termina.setups import Arm, arm_named
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import FLAT_BONUSES, MOUNTED_WEAPONS, SPAR_FAMILIES, WEAPONS, experience_tier
from auditor.reading.claims import ReadPost
from auditor.reading.vocabulary import pieces
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket, Gain
from auditor.replay.readings import Ask
from auditor.results import Verdict

SHEET_STATS = frozenset({"combats", "days"})
_GEAR = ("shield", "riding", "fairy", "armour")
_WORDS_BEFORE = 4  # between "draws" and the thing drawn


def check_unlisted(fight: Fight, post: ReadPost, warrior: Warrior, items: Sequence[Item]) -> None:
    """In words that speak of this fighter."""
    unlisted = [
        (sentence, item)
        for sentence in sentences(items)
        for at, item in enumerate(sentence)
        if _is_unlisted(warrior, item) and _is_brought_out(sentence, at)
        if not _may_be_a_foes(fight, warrior, item, drawn=_is_drawn(sentence, at))
    ]
    if unlisted:
        sentence, item = max(unlisted, key=lambda found: _is_counted(found[0]))
        outright = item.happens or any(map(item.span.clause.says, ("right_now", "intends")))
        verdict = Verdict.ERROR if outright and _is_counted(sentence) else Verdict.QUESTION
        message = f"{warrior.name} uses “{item.span.excerpt.words}”, which the set-up does not list."
        gain = Gain(warrior.name)
        fight.docket.report(post, verdict, "TM-08", message, [item.span.sentence], gain=gain, once=warrior)
        fight.order_known = False
        warrior.sure &= item.kind == "WEAPON"
        if item.kind == "WEAPON":
            warrior.setup.arms.append(Arm(item.meaning, item.span))
            warrior.may_switch(warrior.setup.arms[-1:])
    for item in of_kind(items, "WEAPON"):
        dropped = arm_named(warrior.setup.arms, item.meaning) in warrior.dropped
        if dropped and item.happens and item.span.clause.says("picked_up"):
            message = f"{warrior.name} takes back a weapon that is gone until the Combat ends."
            fight.docket.report(post, Verdict.ERROR, "TM-42", message, [item.span.sentence], once=warrior)
            warrior.may_hold(*warrior.dropped)


def _is_unlisted(warrior: Warrior, item: Item) -> bool:
    gear = item.meaning.removeprefix("silver_")
    if item.kind != "WEAPON" and not (item.kind in ("BONUS", "EXTRA") and gear in _GEAR):
        return False
    listed = warrior.setup.items
    present = [one for at, one in enumerate(listed) if one.kind == item.kind and not denied(listed, at)]
    if item.kind == "WEAPON":
        families = {WEAPONS[one.meaning].family for one in present}
        return bool(families) and WEAPONS[item.meaning].family not in families and not item.is_just("any_weapon")
    return all(one.meaning.removeprefix("silver_") != gear for one in present)


def _may_be_a_foes(fight: Fight, warrior: Warrior, item: Item, *, drawn: bool) -> bool:
    foes = (foe for foe in fight.warriors.values() if foe is not warrior and not (drawn and _has_other_make(foe, item)))
    return not item.span.clause.says("own_move") and any(not _is_unlisted(foe, item) for foe in foes)


def _has_other_make(foe: Warrior, item: Item) -> bool:
    """A Razor Sword is not the foe's Terminian Sword, though "the sword" may be."""
    if item.kind != "WEAPON" or any(one.meaning == item.meaning for one in foe.setup.items):
        return False
    return bool(foe.setup.arms) and arm_named(foe.setup.arms, item.meaning) is None


def _is_drawn(sentence: Sequence[Item], at: int) -> bool:
    """As in "pulls out an old Razor Sword"."""
    return bool(first_of(sentence[max(0, at - _WORDS_BEFORE) : at], "SWITCH"))


def _is_brought_out(sentence: Sequence[Item], at: int) -> bool:
    lead = sentence[max(0, at - _WORDS_BEFORE) : at]
    used = _is_drawn(sentence, at) or any(item.span.says("in_use") for item in lead)
    return (
        (used or _is_counted(sentence))
        and (sentence[at].happens or (_is_drawn(sentence, at) and sentence[at].is_declared))
        and not denied(sentence, at)
        and not first_of(lead[-1:], "NAME", "YOU")
    )


def _is_counted(sentence: Sequence[Item]) -> bool:
    """It is said as a move, with a figure or the rulebook's own word, and not only as story."""
    return any(
        item.kind in ("PLUS", "level") or item.span.says("switches") or item.span.says("using") for item in sentence
    )


def check_sheet(docket: Docket, warrior: Warrior) -> None:
    setup, sheet = warrior.setup, warrior.character.sheet
    if sheet is None:
        docket.limit("Skills, weapon levels and experience were taken as declared where the settings have no sheet.")
        return
    if sheet.abilities is not None:
        terms = setup.post.lines[0].vocabulary.terms
        owned = {term.meaning for name in sheet.abilities if (term := terms.get(pieces(name)))}
        claimed = [(name, span) for name, span in setup.bonuses.items() if name in FLAT_BONUSES or name == "riding"]
        for name, span in (*claimed, *((arm.key, arm.span) for arm in setup.arms if not arm.vague)):
            if name not in owned:
                rule = FLAT_BONUSES[name][1] if name in ("evasiveness", "foresight", "leader") else "TM-09"
                message = f"{warrior.name}'s set-up has “{span.excerpt.words}”, which the sheet does not."
                docket.report(setup.post, Verdict.ERROR, rule, message, [span], gain=Gain(warrior.name))
    if sheet.stats.keys() >= SHEET_STATS and len(points := declared(setup, "experience")) == 1:
        earned = experience_tier(sheet.stats["combats"], sheet.stats["days"])
        if points[0] > earned and not docket.has_finding(setup.post):
            message = (
                f"{warrior.name} counts {points[0]} for experience, and the sheet's Combats and days earn {earned}."
            )
            docket.report(setup.post, Verdict.QUESTION, "TM-26", message, [setup.bonuses["experience"]])


def check_weapon(bout: Bout, warrior: Warrior, *, spar: bool) -> None:
    """Whether the weapon in hand may be used here at all."""
    arm, post = warrior.arm, warrior.setup.post
    if arm is None:
        return
    name = arm.weapon.name
    if spar and not bout.permits(post, f"a Spar with the {name}", lambda ask: _fit_to_spar(ask, arm), arm.span):
        message = f"{warrior.name} brings the {name} to a Spar, which allows only swords, axes and boomerangs."
        bout.docket.report(post, Verdict.ERROR, "TM-47", message, [arm.span])
    on_foot_only = arm.key not in MOUNTED_WEAPONS and not (arm.vague and arm.key in ("spear", "bow"))
    pinned = bout.pinned(ambiguities.MOUNTED_WEAPONS)
    if warrior.setup.mounted and on_foot_only and pinned != "need_horse" and declared(warrior.setup, "riding"):
        message = f"{warrior.name} uses the {name} on horseback, and it is not one of the three mounted weapons."
        bout.docket.report(post, Verdict.ERROR if pinned else Verdict.QUESTION, "TM-22", message, [arm.span])


def _fit_to_spar(ask: Ask, arm: Arm) -> bool:
    if arm.key == "chakram":
        return ask.reading(ambiguities.CHAKRAM_IN_SPAR) == "allowed"
    return arm.weapon.family in SPAR_FAMILIES
