"""Fleeing from a Combat."""

from auditor.games.termina import ambiguities
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Verdict


def escape(fight: Fight, post: ReadPost, warrior: Warrior, word: Item) -> None:
    """The Overseer says that a fighter has got away."""
    if warrior.fate:
        return
    bout, foe = fight.bout, fight.foe_of(warrior)
    warrior.fate = "fled"
    bout.ledger.act(post, warrior.life, "escapes")
    if foe is None:
        return
    fight.winners = [foe]
    attacked = bool(fight.blows) and fight.blows[-1].attacker is foe

    def paid(ask: Ask) -> bool:
        return attacked or (not fight.blows and ask.reading(ambiguities.OPENING_FLEE) == "free")

    waived = post.says("waived", in_story=True) or not fight.order_known
    if not waived and not bout.permits(post, f"{warrior.name}'s escape", paid, word.span):
        message = f"{warrior.name} escapes before {foe.name} has had the extra turn."
        bout.docket.report(post, Verdict.ERROR, "TM-43", message, [word.span.sentence], gain=Gain(warrior.name))
    elif not waived and fight.blows and warrior.attacks_before_flight == len(fight.blows):
        message = f"{warrior.name} escapes, and {foe.name} has not attacked since the flight was declared."
        bout.docket.report(post, Verdict.QUESTION, "TM-43", message, [word.span.sentence], gain=Gain(warrior.name))
    elif _is_outrun(fight, post, warrior, foe):
        message = f"{warrior.name} escapes, though {foe.name} gives chase and only {foe.name} lists a running skill."
        bout.docket.report(post, Verdict.QUESTION, "TM-44", message, [word.span.sentence], gain=Gain(warrior.name))


def _is_outrun(fight: Fight, post: ReadPost, warrior: Warrior, foe: Warrior) -> bool:
    recent = (*fight.docket.before(post, 2), post)

    def said(cue: str) -> bool:
        return any(one.says(cue, in_story=True) for one in recent)

    slower = "runner" in foe.setup.bonuses and not {"runner", "riding"} & warrior.setup.bonuses.keys()
    return slower and said("chase") and not said("no_chase") and not said("getaway")
