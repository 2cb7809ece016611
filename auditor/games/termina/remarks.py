"""An Overseer's sentences outside any attack: switches, disarms, flight, winners and scores."""

from collections.abc import Sequence

from auditor.games.termina import arms, flight
from auditor.games.termina.attacks import OUTCOMES
from auditor.games.termina.belongings import check_unlisted
from auditor.games.termina.evasion import compare, enter, possible_scores, stated_scores
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, first_of, of_kind, sentence_of, sentences
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Stated
from auditor.results import Verdict


def remark(fight: Fight, post: ReadPost, sentence: list[Item]) -> None:
    if not sentence:
        return
    if has_unread_dice(sentence) and not of_kind(sentence, "DISARM", "SWITCH"):
        fight.docket.cannot_follow(post, "This looks like an attack, and could not be read.", sentence_of(sentence))
        fight.lose_track()
    if sentence_of(sentence).says("gave_up_turn") and not of_kind(sentence, "SWITCH"):
        fight.order_known = False
    addressed = _addressed(fight, sentence)
    for word in sentence:
        subject = _subject(fight, sentence, word)
        if word.kind == "DISARM" and word.happens and fight.blows:
            arms.disarm(fight, post, word)
        elif word.kind == "SWITCH":
            read_switch(fight, post, sentence, word)
        elif word.kind == "FLEE" and subject:
            subject.fleeing = word.span
        elif word.kind == "ESCAPE" and word.happens and (runner := _runner(fight, subject)):
            flight.escape(fight, post, runner, word)
        elif word.kind in ("WINS", "WINNER") and subject and fight.blows and _declares_winner(word):
            fight.winners = fight.winners if subject in fight.winners else [subject]
            fight.declared_winner = subject
    _scores(fight, post, sentence, addressed)


def has_unread_dice(items: Sequence[Item]) -> bool:
    return any(
        (len(of_kind(one, "AMOUNT", "dice", "ROLL", "against")) > 1 or of_kind(one, "progress"))
        and of_kind(one, *OUTCOMES)
        for one in sentences(items)
    )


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
    answers = of_kind(sentence, "SWITCH") and of_kind(sentence, "score") and not sentence_of(sentence).names
    return declared[0] if answers and len(declared) == 1 else None


def read_switch(fight: Fight, post: ReadPost, sentence: Sequence[Item], word: Item) -> None:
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
        due = fight.bout.likeliest(warrior.score)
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
        fight.docket.cannot_follow(post, "Whose ES this is could not be told.", strange.span)
        fight.lose_track()
