"""Takes a Combat or Spar post by post. An Overseer's words move it on; a player's only widen what is allowed."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from auditor.games.termina import arms, blows, flight, order
from auditor.games.termina.attacks import OUTCOMES, Attack, read_post
from auditor.games.termina.belongings import check_unlisted
from auditor.games.termina.evasion import compare, enter, possible_scores, stated_scores
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, denied, first_of, of_kind, sentences
from auditor.games.termina.state import Warrior
from auditor.games.termina.terms import read_terms
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Stated
from auditor.results import Verdict

_RECENT = 12  # attacks that a post may be repeating


def overseer_post(fight: Fight, post: ReadPost, items: Sequence[Item]) -> None:
    order.notice_attacker(fight, post, items)
    amends = post.says("amended", in_story=True)
    if amends or _brings_in_the_unknown(items):
        fight.lose_track()
    for warrior in fight.standing if fight.blows else ():
        arms.notice_spare_arms(warrior, items)
    order.check_admission(fight, post, list(takewhile(lambda item: item.kind not in OUTCOMES, items)))
    events = list(read_post(items))
    if not any(isinstance(event, Attack) for event in events):
        _notice_rulings(fight, items)
    for event in events:
        if not isinstance(event, Attack):
            _remark(fight, post, event)
        elif amends and any(event.faces == blow.attack.faces for blow in fight.blows[-_RECENT:]):
            fight.lose_track()
        else:
            _attack(fight, post, event)
    if amends:
        fight.lose_track()


def _notice_rulings(fight: Fight, items: Sequence[Item]) -> None:
    """Between attacks an Overseer may grant or take points in any words: "the mud costs Bram a point"."""
    for sentence in sentences(items):
        span = sentence[0].span.sentence
        adjusts = span.says("adjusts") or span.find("MINUS") or (fight.blows and span.find("PLUS"))
        if adjusts and not span.find("SWITCH", "DISARM", "WOUND"):
            for warrior in fight.standing:
                warrior.in_doubt |= warrior.name in span.names or not span.names


def _brings_in_the_unknown(items: Sequence[Item]) -> bool:
    """Armour, fairies and the like have no rule, so any figure may have been changed by them."""
    return any(
        item.kind == "EXTRA" and not denied(items, at) and item.span.sentence.amounts for at, item in enumerate(items)
    )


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


def _attack(fight: Fight, post: ReadPost, attack: Attack) -> None:
    fight.declared_winner = None
    blow = order.blow_of(fight, post, attack)
    if blow is None:
        fight.bout.docket.cannot_follow(post, "Who makes this attack could not be told.", attack.span)
        fight.lose_track()
        return
    if fight.owed_disarm and fight.owed_disarm.attacker is blow.attacker:
        arms.check_overlooked_disarm(fight)
    for item in of_kind(attack.head, "SWITCH"):
        _switch(fight, post, attack.head, item)
    if any(item.span.sentence.says("lost_turn") for item in attack.head[:1]) and blow.target and blow.target.fleeing:
        fight.order_known = False
    arms.end_switch(fight, blow)
    blows.notice_unread_switch(fight, blow)
    order.check_turn(fight, blow)
    blows.resolve(fight, blow)
    fight.blows.append(blow)
    arms.note_dice(fight, blow)
    if _has_unread_dice([item for item in attack.tail if item.span.line is not attack.throw.span.line]):
        fight.lose_track()
    for sentence in sentences(attack.tail):
        if sentence[0].span.sentence.says("gave_up_turn"):
            fight.order_known = False


def _has_unread_dice(items: Sequence[Item]) -> bool:
    return any(
        (len(of_kind(one, "AMOUNT", "dice", "ROLL", "against")) > 1 or of_kind(one, "progress"))
        and of_kind(one, *OUTCOMES)
        for one in sentences(items)
    )


def _remark(fight: Fight, post: ReadPost, sentence: list[Item]) -> None:
    if not sentence:
        return
    if _has_unread_dice(sentence) and not of_kind(sentence, "DISARM", "SWITCH"):
        fight.bout.docket.cannot_follow(
            post, "This looks like an attack, and could not be read.", sentence[0].span.sentence
        )
        fight.lose_track()
    if sentence[0].span.sentence.says("gave_up_turn") and not of_kind(sentence, "SWITCH"):
        fight.order_known = False
    addressed = _addressed(fight, sentence)
    for word in sentence:
        subject = _subject(fight, sentence, word)
        if word.kind == "DISARM" and word.happens and fight.blows:
            arms.disarm(fight, post, word)
        elif word.kind == "SWITCH":
            _switch(fight, post, sentence, word)
        elif word.kind == "FLEE" and subject:
            subject.fleeing = word.span
        elif word.kind == "ESCAPE" and word.happens and (runner := _runner(fight, subject)):
            flight.escape(fight, post, runner, word)
        elif word.kind in ("WINS", "WINNER") and subject and fight.blows and _declares_winner(word):
            fight.winners = fight.winners if subject in fight.winners else [subject]
            fight.declared_winner = subject
    _scores(fight, post, sentence, addressed)


def _declares_winner(word: Item) -> bool:
    return not any(word.span.clause.says(cue) for cue in ("hedged", "refused", "coin"))


def _runner(fight: Fight, subject: Warrior | None) -> Warrior | None:
    fleeing = [warrior for warrior in fight.standing if warrior.fleeing]
    return fleeing[0] if len(fleeing) == 1 else subject if subject in fleeing else None


def _subject(fight: Fight, sentence: Sequence[Item], word: Item) -> Warrior | None:
    """The name nearest before the word; for "Winner:", the one after it."""
    if word.kind not in ("SWITCH", "FLEE", "ESCAPE", "WINS", "WINNER"):
        return None
    at = sentence.index(word)
    nearest = sentence[at:] if word.kind == "WINNER" else list(reversed(sentence[:at]))
    name = first_of(nearest, "NAME")
    return fight.warriors.get(name.meaning) if name else None


def _addressed(fight: Fight, sentence: Sequence[Item]) -> Warrior | None:
    """An ES given with no name, in a sentence about a switch, answers the player who has just declared one."""
    declared = [warrior for warrior in fight.standing if warrior.declared_arms]
    answers = of_kind(sentence, "SWITCH") and of_kind(sentence, "score") and not sentence[0].span.sentence.names
    return declared[0] if answers and len(declared) == 1 else None


def _switch(fight: Fight, post: ReadPost, sentence: Sequence[Item], word: Item) -> None:
    warrior = _subject(fight, sentence, word) or _addressed(fight, sentence)
    if not fight.blows and not word.span.says("switches"):
        return  # weapons are drawn at the start of every fight
    if warrior and word.happens:
        check_unlisted(fight, post, warrior, sentence)
        arms.switch(fight, post, warrior, sentence, word)
        return
    for one in [warrior] if warrior else fight.standing:
        one.may_switch(arms.arms_drawn(one, sentence))


def _scores(fight: Fight, post: ReadPost, sentence: list[Item], addressed: Warrior | None) -> None:
    """Figures outside an attack may be of any moment, so only those before the first attack are held to the set-ups."""
    for name, stated in stated_scores(sentence, addressed.name if addressed else "").items():
        warrior = fight.warriors.get(name)
        if warrior is None:
            _doubt_unowned(fight, post, stated)
            continue
        due = fight.bout.readings.default(warrior.score).value
        firm = warrior.start is None or not warrior.sure or not (warrior.switch or of_kind(sentence, "DISARM"))
        heeded = stated if firm else [one for one in stated if one.value == due.working.total]
        verdict = Verdict.ERROR if all(one.span.find("ES") for one in heeded if one.sure) else Verdict.QUESTION
        claimed = compare(fight.bout, post, warrior, heeded, "TM-37" if fight.blows else "TM-10", verdict)
        if claimed is not None and fight.blows:
            enter(fight.bout, post, warrior, due, claimed)


def _doubt_unowned(fight: Fight, post: ReadPost, stated: Sequence[Stated]) -> None:
    """An ES that is nobody's shows that something has changed one, in words that were not understood."""
    scores = [one for one in stated if one.sure and one.span.find("ES")] if fight.blows else []
    known = {score for warrior in fight.standing if scores for score in possible_scores(fight.bout, warrior)}
    if strange := next((one for one in scores if one.value not in known), None):
        fight.bout.docket.cannot_follow(post, "Whose ES this is could not be told.", strange.span)
        fight.lose_track()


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
        if of_kind(sentence, "SWITCH") or sentence[0].span.sentence.says("in_use"):
            warrior.may_switch(arms.arms_drawn(warrior, sentence))
        if fight.blows and any(word.happens for word in of_kind(sentence, "UNARMED")):
            warrior.in_doubt = True
        if word := first_of(sentence, "SWITCH"):
            arms.declare_switch(fight, post, warrior, sentence, word)
        if word := first_of(sentence, "FLEE"):
            warrior.fleeing = word.span
            if warrior.attacks_before_flight is None:
                warrior.attacks_before_flight = len(fight.blows)
        if any(map(sentence[0].span.sentence.says, ("dismounted", "left_standing"))) and warrior.setup.mounted:
            warrior.sure = False


def check_own_dice(fight: Fight, post: ReadPost, items: Sequence[Item], *, fighter: bool) -> None:
    """Dice from an account that is not staff are never replayed."""
    known = [sorted(blow.attack.faces) for blow in fight.blows[-_RECENT:]]
    for attack in read_post(items):
        if not isinstance(attack, Attack) or sorted(attack.faces) in known or attack.throw.hedged:
            continue
        rolled = of_kind(attack.head, "ROLLS", "DICE") or attack.throw.kind == "ROLL" or attack.hit_roll
        if not (attack.faces or attack.hit_roll) or not (rolled or first_of(attack.tail, "against")):
            continue
        docket = fight.bout.docket
        docket.cannot_follow(post, "These dice are not an Overseer's, so they were not replayed.", attack.span)
        fight.lose_track()
        if fighter and attack.says(*OUTCOMES) and not post.says("for_fun", in_story=True):
            message = f"{post.post.author} rolls for this attack, and is not listed as staff."
            docket.report(post, Verdict.ERROR, "TM-03", message, [attack.span], once=post.post.account)
        return
