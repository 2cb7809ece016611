"""Leaving a battle: at will from a spar, and only on a 100 from Life or Death."""

from auditor.games.fallen_grid import tables
from auditor.games.fallen_grid.doubts import breach, doubt_about
from auditor.games.fallen_grid.reading.dice import Die
from auditor.games.fallen_grid.reading.words import affirmed, plain_talk
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.reading.claims import Span
from auditor.results import Origin, Sum


def note_walking_out(battle: Battle, turn: Turn) -> None:
    fighter, post = turn.fighter, turn.post
    if battle.life_or_death or not fighter.turns:
        return
    lines = [line for line in post.lines if line.mechanical or line.holds("SLOT")] if post.post.rolls else post.lines
    said = (span for line in lines if line.may_say("leaving") for span in line.whole.saying("leaving"))
    flees = any(action.technique == "flee" for action in turn.deeds)
    if flees or any(not _is_denied(span) and not span.sentence.find("YOU") for span in said):
        fighter.life.left = not battle.rolls_again(post)


def _is_denied(span: Span) -> bool:
    """The "no" of "no actions, I'm leaving the spar" denies only the actions."""
    clause = span.clause
    idling = span.line.vocabulary.cue("idling").search(span.line.plain, clause.start, span.start)
    return Span(span.line, idling.end() if idling else clause.start, clause.end).says("negation")


def check_fleeing(battle: Battle, turn: Turn) -> None:
    if not battle.life_or_death:
        return
    name = turn.fighter.name
    tries = [die for action in turn.deeds if action.technique == "flee" for die in action.dice if die.is_aim]
    if len(tries) > 1:
        message = f"{name} rolls {len(tries)} times to flee, and a turn allows one roll."
        breach(battle, turn, "FG-77", message, [die.span for die in tries], doubt_about(turn, "actions"))
    elif tries:
        _check_escape(battle, turn, tries[0])
    elif not turn.post.post.rolls and not battle.rolls_again(turn.post):
        said = [span for span in plain_talk(turn.post) if affirmed(span, "flee") and span.says("leaving")]
        if said:
            message = f"{name} seems to flee a Life or Death battle, and no roll for it was found."
            breach(battle, turn, "FG-77", message, said, "It may be only the story.")


def _check_escape(battle: Battle, turn: Turn, die: Die) -> None:
    fighter, post = turn.fighter, turn.post
    if die.natural is None or die.total is None:
        battle.docket.skip(post, "The roll to flee is there, but its number cannot be read.", die.span)
        return
    battle.docket.verified(post)
    working = Sum().plus(die.natural, "1d100", die.origin).plus(die.total - die.natural, "modifier", Origin.DECLARED)
    battle.bout.ledger.act(post, fighter.life, f"Tries to flee, and rolls {die.total}", working)
    claims = _escape_claims(turn)
    succeeds = die.total >= tables.ESCAPE_ROLL
    gone = not battle.rolls_again(post) and (succeeds or bool(claims))
    fighter.life.left = gone or die.natural == tables.ESCAPE_ROLL
    if gone and not succeeds:
        message = f"{fighter.name} seems to get away on a roll of {die.total}, and only {tables.ESCAPE_ROLL} succeeds."
        # Outside the bookkeeping, only a roll that is taken for a critical is surely a claim.
        sure = [span for span in claims if span.line.mechanical or span.line.whole.says("called_critical")]
        doubt = doubt_about(turn, "actions") if sure else "It may be only the story."
        breach(battle, turn, "FG-77", message, [die.span, (sure or claims)[0]], doubt)


def _escape_claims(turn: Turn) -> list[Span]:
    """Words that say that the fighter got away, rather than tried or hoped to."""
    said = [span for span in turn.post.saying("escaped", in_story=True) if not span.clause.says("negation")]
    said = [span for span in said if not span.sentence.says("needing")]
    claims = (span for span in said if not span.lead_up.says("trying"))
    # In the story an escape counts only if nothing says that the roll failed.
    failed = turn.post.says("failing", in_story=True)
    return [span for span in claims if span.line.mechanical or not (failed or _has_object(span))]


def _has_object(span: Span) -> bool:
    """As in "a sob escapes her"."""
    return span.line.is_cue("".join(Span(span.line, span.end, span.clause.end).words[:1]), "object")
