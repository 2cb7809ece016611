"""Whether it is an attacker's turn, and whether they may be in the fight at all."""

from collections.abc import Sequence
from itertools import pairwise

from auditor.games.termina import ambiguities
from auditor.games.termina.evasion import raw_now
from auditor.games.termina.fight import Blow, Fight
from auditor.games.termina.items import Item, sentence_of, sentences
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import MOST_FIGHTERS, within_limits
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Verdict


def check_turn(fight: Fight, blow: Blow) -> None:
    """Before the attack is resolved."""
    _check_alive(fight, blow)
    if blow.named and fight.order_known:
        if not fight.blows:
            _check_initiative(fight, blow)
        elif fight.blows[-1].attacker is blow.attacker:
            _check_second_attack(fight, blow)
    fight.order_known = blow.named or (fight.order_known and not any(one.switch for one in fight.standing))
    for warrior in filter(None, (blow.attacker, blow.target)):
        joins, warrior.active = not warrior.active, True
        if joins and blow.named and sum(one.active for one in fight.standing) > MOST_FIGHTERS:
            message = f"{warrior.name} is a fifth fighter, and a Combat holds four at a time."
            fight.report(blow, Verdict.ERROR, "TM-05", message, once=fight)


def check_admission(fight: Fight, post: ReadPost, preamble: Sequence[Item]) -> None:
    """A fifth who is let in at once, by the words before the post's first result. A place may open later."""
    if sum(one.active and not one.fleeing for one in fight.standing) < MOST_FIGHTERS:
        return
    stated = [sentence_of(one) for one in sentences(preamble) if all(item.happens for item in one)]
    counted, admitted = ([span for span in stated if span.says(cue)] for cue in ("five_fighters", "let_in"))
    if not (counted and admitted) or post.says("kept_waiting", in_story=True):
        return
    named = {name for span in (*counted, *admitted) for name in span.names}
    if newcomer := next((one for one in fight.standing if not one.active and one.name in named), None):
        message = f"{newcomer.name} is let in as a fifth fighter, and a Combat holds four at a time."
        fight.docket.report(post, Verdict.ERROR, "TM-05", message, [admitted[0]], once=fight)


def _check_alive(fight: Fight, blow: Blow) -> None:
    attacker = blow.attacker
    finished = attacker.fate == "dead" or (
        attacker.fate == "beaten" and fight.bout.pinned(ambiguities.SPAR_FATAL) == "wins"
    )
    if finished and blow.named:
        message = f"{attacker.name} attacks after a fatal blow."
        fight.report(blow, Verdict.QUESTION, "TM-38", message, once=attacker)
    if attacker.fate:
        fight.winners, fight.order_known = [], False
        if fight.spar:  # whether touches carry over is the players' affair
            fight.lose_track()
    attacker.fate = attacker.fleeing = None
    if blow.target and blow.target.fate in ("beaten", "fled"):
        blow.target.fate = None
        fight.lose_track()


def _check_initiative(fight: Fight, blow: Blow) -> None:
    bout, first = fight.bout, blow.attacker
    if fight.ambusher and fight.ambusher is blow.target:
        message = f"{fight.ambusher.name} has the surprise, and {first.name} attacks first."
        fight.report(blow, Verdict.ERROR, "TM-29", message, Gain(first.name))
    rivals = [one for one in fight.standing if one is not first and one.start is not None and one.sure]
    if fight.surprise or first.start is None or not first.sure or not rivals or any(one.fleeing for one in rivals):
        return
    if len(fight.warriors) > MOST_FIGHTERS:
        rivals = [one for one in rivals if one is blow.target]

    def may_open(ask: Ask) -> bool:
        def score(warrior: Warrior) -> int:
            raw = (warrior.start or 0) + ask.doubt(warrior, warrior.drifts)
            capped = within_limits(raw)
            return raw if raw == capped or ask.reading(ambiguities.INITIATIVE_ES) == "raw" else capped

        ahead = any(score(rival) > score(first) for rival in rivals)
        return not ahead or (len(rivals) > 1 and not behind_all and ask.reading(ambiguities.GROUP_ORDER) == "by_sides")

    behind_all = blow.target is not None and all((blow.target.start or 0) >= (one.start or 0) for one in rivals)
    if not bout.permits(blow.post, f"{first.name} going first", may_open, blow.attack.throw.span):
        best = max(rivals, key=lambda rival: rival.start or 0)
        message = f"{first.name} (ES {first.start}) attacks before {best.name} (ES {best.start}), with no surprise."
        verdict = Verdict.ERROR if len(rivals) == 1 else Verdict.QUESTION
        fight.report(blow, verdict, "TM-30", message, Gain(first.name))


def _check_second_attack(fight: Fight, blow: Blow) -> None:
    attacker, target, bout = blow.attacker, blow.target, fight.bout
    if target is None or target is not fight.blows[-1].target or target.dropped or len(target.in_hand) > 1:
        return

    def allowed(ask: Ask) -> bool:
        if target.switch:
            return target.switch.attacks < (2 if ask.reading(ambiguities.SWITCH_TURNS) == "two" else 1)
        if target.fleeing:
            return ask.reading(ambiguities.FLEE_EXTRA_TURNS) == "two"
        overtook = raw_now(bout, attacker) >= raw_now(bout, target) and fight.blows[0].attacker is not attacker
        return overtook and len(fight.blows) % 2 == 0 and ask.reading(ambiguities.INITIATIVE_ROUNDS) == "redone"

    explained = any(item.span.sentence.says("tie_rerolled") for item in blow.attack.head[:1])
    what = f"{attacker.name}'s second attack in a row"
    if not explained and not bout.permits(blow.post, what, allowed, blow.attack.span):
        message = f"{attacker.name} attacks twice in a row, and {target.name} has not given up a turn for it."
        fight.report(blow, Verdict.QUESTION, "TM-31", message, Gain(attacker.name))


def notice_surprise(fight: Fight, items: Sequence[Item], *, overseer: bool) -> None:
    """Anyone's mention of surprise excuses the order, until an Overseer says that there is none."""
    words = [item for item in items if item.holds("SURPRISE")]
    if any(item.kind == "SURPRISE" and not item.span.clause.says("refused") for item in words):
        fight.surprise = True
    elif words and overseer:
        fight.surprise = False
    for sentence in sentences(items) if overseer else ():
        for name, word in pairwise(sentence):
            if name.kind == "NAME" and word.kind == "SURPRISE" and word.happens and word.span.clause.says("surprises"):
                fight.ambusher = fight.warriors.get(name.meaning)
