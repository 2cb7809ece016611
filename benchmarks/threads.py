"""Threads of any length: one cast meets again and again in the simulators' legal fights, with story added."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import count, islice
from random import Random

from auditor.demo.threads import Fixture, FixturePost
from benchmarks.prose import story
from tests.simulation.games import GAMES

# Seeds that give a cast on a forum, and not on Discord, and for Termina a duel, and not a siege.
_CASTS = {"fallen-grid": 0, "hivestuck": 0, "halcyon": 4, "helluva": 5, "termina": 1}
_FIRST_ID = 500_000_000


class _Rematch:
    """Stands in for the planter of faults. It is first asked once the cast is drawn, and then changes the dice."""

    def __init__(self, rng: Random, number: int) -> None:
        self._rng, self._seeds = rng, [f"fight {number}"]

    def plants(self, _kind: str, _turn: object) -> bool:
        if self._seeds:
            self._rng.seed(self._seeds.pop())
        return False


def long_thread(game: str, length: int) -> Fixture:
    rng = Random("story")
    posts = (
        replace(post, id=str(_FIRST_ID + number), body=_with_story(post.body, story(rng)))
        for number, post in enumerate(islice(_series(game), length))
    )
    return replace(_fight(game, 0), posts=tuple(posts))


def one_fight(game: str, number: int) -> Fixture:
    """A thread of its own for each number."""
    fight, rng = _fight(game, number), Random(number)
    posts = (
        replace(post, id=str(_FIRST_ID + 1000 * number + place), body=_with_story(post.body, story(rng)))
        for place, post in enumerate(fight.posts)
    )
    return replace(fight, id=number, title=f"Bout {number}", posts=tuple(posts))


def tampered(fixture: Fixture) -> Fixture:
    """A later copy, in which one turn in the middle is gone and another has taken a later turn's text."""
    turns = [post for post in fixture.posts[len(fixture.posts) // 2 :] if post.turn]
    edited, donor = [post for post in turns if post.author == turns[0].author][:2]
    changes = {edited.id: replace(edited, later_body=donor.body), turns[40].id: replace(turns[40], later_deleted=True)}
    return replace(fixture, posts=tuple(changes.get(post.id, post) for post in fixture.posts))


def _fight(game: str, number: int) -> Fixture:
    fight, write = GAMES[game]
    rng = Random(_CASTS[game])
    return write(fight(rng, _Rematch(rng, number)), Random(_CASTS[game]))


def _series(game: str) -> Iterator[FixturePost]:
    ended = None
    for number in count():
        posts = _fight(game, number).posts
        delay = ended + timedelta(days=1) - posts[0].at if ended else timedelta()
        yield from (replace(post, at=post.at + delay, edited=post.edited and post.edited + delay) for post in posts)
        ended = posts[-1].at + delay


def _with_story(body: str, told: str) -> str:
    """The simulators have few lines of story, so theirs runs on into the new: real story does not repeat."""
    opening, blank, figures = body.partition("\n\n")
    if blank and "\n" not in opening:
        return f"{opening} {told}\n\n{figures}"
    return f"{body}\n\n{told}"
