"""One turn, through every check in order."""

from auditor.games.fallen_grid import (
    abilities,
    ambiguities,
    attacks,
    bookkeeping,
    budget,
    counters,
    fleeing,
    health,
    notes,
    order,
    pool,
    power,
)
from auditor.games.fallen_grid.doubts import query
from auditor.games.fallen_grid.reading.stats import STAT_NAMES
from auditor.games.fallen_grid.reading.words import means
from auditor.games.fallen_grid.state import Battle, Turn


def take_turn(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    fighter.introduced_in = fighter.introduced_in or turn.post
    if fighter.life.out or (battle.decided and not fighter.pending):
        _after_the_end(battle, turn)
        return
    battle.docket.records[turn.post].turn = True
    order.check_order(battle, turn)
    fighter.begin_turn()
    fighter.shown |= {name: stated.value for name, stated in turn.stats.items()}
    _record_reading(battle, turn)
    abilities.activate(battle, turn)
    power.adopt(fighter, turn.stats)
    notes.apply_notes(battle, turn)
    bookkeeping.check_stats(battle, turn)
    health.settle(battle, turn)
    power.check_power(battle, turn)
    pool.check_pool(battle, turn)
    if fighter.life.down:
        _fall(battle, turn)
    else:
        order.check_first_turn(battle, turn)
        budget.check_actions(battle, turn)
        counters.check_counters(battle, turn)
        fleeing.check_fleeing(battle, turn)
        bookkeeping.note_omissions(battle, turn)
    attacks.make_attacks(battle, turn)
    fighter.under_ruling = None


def _fall(battle: Battle, turn: Turn) -> None:
    turn.fighter.fell_in = turn.post
    if battle.bout.pinned(ambiguities.KNOCKOUT_TURN) == "reactions":
        _ask_about_attacks(battle, turn, "falls to 0 HP and attacks in the same post, which this site does not allow")


def _after_the_end(battle: Battle, turn: Turn) -> None:
    fighter = turn.fighter
    if not any(action.swings for action in turn.actions):
        return
    if fighter.life.down and fighter.fell_in:
        _ask_about_attacks(battle, turn, f"fell to 0 HP in post {fighter.fell_in.number}, and attacks again")
    if battle.decided:
        battle.docket.cannot_follow(turn.post, "The battle seemed to be over, so these attacks were not checked.")
    else:
        attacks.make_attacks(battle, turn)


def _ask_about_attacks(battle: Battle, turn: Turn, deed: str) -> None:
    fighter = turn.fighter
    if spans := [action.span for action in turn.actions if action.swings]:
        turn.void = True
        query(battle, turn, "FG-54", f"{fighter.name} {deed}.", spans, fighter)


def _record_reading(battle: Battle, turn: Turn) -> None:
    layout = turn.layout
    workings = [span for span in layout.remarks if turn.fighter.pending and means(span, "dr", "temp", "damage")]
    read = [(one.label if not one.idle else "unused action", span) for one in turn.actions for span in one.spans]
    read += [("damage taken", span) for span in (*layout.taken, *workings)]
    read += [("effects in force", span) for span in layout.effects]
    read += [(STAT_NAMES.get(name, "Battle Power"), stated.span) for name, stated in turn.stats.items()]
    for meaning, span in read:
        battle.docket.read(turn.post, meaning, span)
