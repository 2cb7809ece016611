"""A Fallen Grid battle as a ProBoards thread."""

from datetime import UTC, datetime, timedelta

from tests.simulation.fallen_grid.style import Style
from tests.simulation.forum import Board

_OVERSEER = "Grid Marshal"


def write(battle, rng):
    board = Board(rng, [fighter.account for fighter in battle.fighters])
    styles = {fighter: Style(rng, board.voices[fighter.account], battle) for fighter in battle.fighters}
    deadly = battle.kind == "life or death"
    at = datetime(2025, 2, 3, 9, tzinfo=UTC)
    if deadly:
        board.post(_OVERSEER, at, "I am overseeing this Life or Death battle. You have 48 hours for each post.")
    for turn in battle.log:
        at += timedelta(minutes=rng.randint(20, 900))
        fighter, voice, style = turn.fighter, board.voices[turn.fighter.account], styles[turn.fighter]
        foe = voice.call(next(other for other in battle.fighters if other is not fighter))
        if turn.yields_to:
            board.play(fighter.account, at, voice.aside.format(f"giving the first turn to {turn.yields_to.name}"))
        elif turn.starting_roll:
            terms = voice.aside.format("I agree to Life or Death" if deadly else "just a friendly spar")
            story = voice.story(f"{fighter.name} {fighter.surname}", foe)
            board.play(fighter.account, at, f"{story}\n{terms}\n{style.introduction(turn)}")
        else:
            body = f"{voice.story(voice.call(fighter), foe)}\n\n{style.figures(turn)}"
            edited = at + timedelta(minutes=4) if "\nedit:" in body.lower() else None
            board.play(fighter.account, at, body, edited=edited, turn=True, fault=turn.fault)
    title = f"[{'LoD' if deadly else 'Spar'}] Under the overpass"
    return board.fixture(title, "proboards", "fallen-grid", (_OVERSEER,))
