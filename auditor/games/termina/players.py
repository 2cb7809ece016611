"""A player's post in a Combat or Spar. It moves nothing on, and only widens what is allowed."""

from collections.abc import Sequence

from auditor.games.termina import arms
from auditor.games.termina.attacks import OUTCOMES, Attack, read_post
from auditor.games.termina.belongings import check_unlisted
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, first_of, happening, of_kind, sentence_of, sentences
from auditor.games.termina.state import Warrior
from auditor.games.termina.terms import read_terms
from auditor.reading.claims import ReadPost
from auditor.results import Verdict


def player_post(fight: Fight, post: ReadPost, warrior: Warrior, items: Sequence[Item]) -> None:
    _, totals = read_terms([items])
    if totals:
        warrior.own_figure = (post, totals[-1].span, totals[-1].value)
    if not fight.blows:
        # Until the first roll a set-up may be added to.
        warrior.setup.items += items
        warrior.sure &= not any(item.holds("ES") or item.kind in ("PLUS", "level") for item in items)
    elif not warrior.fate and not fight.winners:
        check_unlisted(fight, post, warrior, items)
        arms.notice_spare_arms(warrior, items)
    for sentence in sentences(items):
        if of_kind(sentence, "SWITCH") or sentence_of(sentence).says("in_use"):
            warrior.may_switch(arms.arms_drawn(warrior, sentence))
        if fight.blows and happening(sentence, "UNARMED"):
            warrior.in_doubt = True
        if word := first_of(sentence, "SWITCH"):
            arms.declare_switch(fight, post, warrior, sentence, word)
        if word := first_of(sentence, "FLEE"):
            warrior.fleeing = word.span
            if fight.blows and word.is_declared and not warrior.fate:  # anyone still standing may try
                fight.docket.checked(post, f"{warrior.name}'s flight", word.span)
            if warrior.attacks_before_flight is None:
                warrior.attacks_before_flight = len(fight.blows)
        if any(map(sentence_of(sentence).says, ("dismounted", "left_standing"))) and warrior.setup.mounted:
            warrior.sure = False


def check_own_dice(fight: Fight, post: ReadPost, items: Sequence[Item], *, fighter: bool) -> None:
    """Dice from an account that is not staff are never replayed."""
    known = [sorted(blow.attack.faces) for blow in fight.recent]
    for attack in read_post(items):
        if not isinstance(attack, Attack) or sorted(attack.faces) in known or attack.throw.hedged:
            continue
        rolled = of_kind(attack.head, "ROLLS", "DICE") or attack.throw.kind == "ROLL" or attack.hit_roll
        if not (attack.faces or attack.hit_roll) or not (rolled or first_of(attack.tail, "against")):
            continue
        docket = fight.docket
        docket.cannot_follow(post, "These dice are not an Overseer's, so they were not replayed.", attack.span)
        fight.lose_track()
        in_fun = post.says("for_fun", in_story=True) or attack.throw.span.sentence.says("supposed")
        if fighter and attack.says(*OUTCOMES) and not in_fun:
            message = f"{post.post.author} rolls for this attack, and is not listed as staff."
            docket.report(post, Verdict.ERROR, "TM-03", message, [attack.span], once=post.post.account)
        return
