"""An Overseer's post in a Combat or Spar, attack by attack."""

from collections.abc import Sequence
from itertools import takewhile

from auditor.games.termina import arms, blows, order, pairing
from auditor.games.termina.attacks import OUTCOMES, Attack, read_post
from auditor.games.termina.evasion import take_back
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, denied, of_kind, sentence_of, sentences
from auditor.games.termina.remarks import has_unread_dice, read_switch, remark
from auditor.games.termina.strangers import stranger_in
from auditor.reading.claims import ReadPost, Span
from auditor.replay.afterthoughts import afterthought


def overseer_post(fight: Fight, post: ReadPost, items: Sequence[Item]) -> None:
    pairing.notice_attacker(fight, post, items)
    amends = post.says("amended", in_story=True)
    if amends or _brings_in_the_unknown(items):
        fight.lose_track()
    for warrior in fight.standing if fight.blows else ():
        arms.notice_spare_arms(warrior, items)
    order.check_admission(fight, post, list(takewhile(lambda item: item.kind not in OUTCOMES, items)))
    note = None if amends else afterthought(post)
    cut = next((at for at, item in enumerate(items) if note and _is_within(item, note)), len(items))
    # A note is no part of the attack above it, and may undo anything in the post.
    _play(fight, post, items[:cut], amends=amends)
    if note:
        for warrior in fight.standing:
            take_back(fight.bout, post, warrior, note)
        fight.lose_track()
        _play(fight, post, items[cut:], amends=True)


def _is_within(item: Item, note: Span) -> bool:
    return item.span.line is note.line and item.span.start >= note.start


def _play(fight: Fight, post: ReadPost, items: Sequence[Item], *, amends: bool) -> None:
    events = list(read_post(items))
    if not any(isinstance(event, Attack) for event in events):
        _notice_rulings(fight, items)
    for event in events:
        if not isinstance(event, Attack):
            remark(fight, post, event)
        elif amends and any(event.faces == blow.attack.faces for blow in fight.recent):
            fight.lose_track()
        else:
            _attack(fight, post, event)
    if amends:
        fight.lose_track()


def _notice_rulings(fight: Fight, items: Sequence[Item]) -> None:
    """Between attacks an Overseer may grant or take points in any words: "the mud costs Bram a point"."""
    for sentence in sentences(items):
        span = sentence_of(sentence)
        adjusts = span.says("adjusts") or span.find("MINUS") or (fight.blows and span.find("PLUS"))
        if adjusts and not span.find("SWITCH", "DISARM", "WOUND"):
            for warrior in fight.standing:
                warrior.in_doubt |= warrior.name in span.names or not span.names


def _brings_in_the_unknown(items: Sequence[Item]) -> bool:
    """Armour, fairies and the like have no rule, so any figure may have been changed by them."""
    return any(
        item.kind == "EXTRA" and not denied(items, at) and item.span.sentence.amounts for at, item in enumerate(items)
    )


def _attack(fight: Fight, post: ReadPost, attack: Attack) -> None:
    fight.declared_winner = None
    stranger = stranger_in(attack)
    fight.stranger = fight.stranger or stranger
    blow = None if stranger else pairing.blow_of(fight, post, attack)
    if blow is None:
        reason = f"No set-up was read for “{stranger}”." if stranger else "Who makes this attack could not be told."
        fight.docket.cannot_follow(post, reason, attack.span)
        fight.lose_track()
        return
    if fight.owed_disarm and fight.owed_disarm.attacker is blow.attacker:
        arms.check_overlooked_disarm(fight)
    for item in of_kind(attack.head, "SWITCH"):
        read_switch(fight, post, attack.head, item)
    if any(item.span.sentence.says("lost_turn") for item in attack.head[:1]) and blow.target and blow.target.fleeing:
        fight.order_known = False
    arms.end_switch(fight, blow)
    blows.notice_unread_switch(fight, blow)
    order.check_turn(fight, blow)
    blows.resolve(fight, blow)
    fight.blows.append(blow)
    arms.note_dice(fight, blow)
    if has_unread_dice([item for item in attack.tail if item.span.line is not attack.throw.span.line]):
        fight.lose_track()
    for sentence in sentences(attack.tail):
        if sentence_of(sentence).says("gave_up_turn"):
            fight.order_known = False
