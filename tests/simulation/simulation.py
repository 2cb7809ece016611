"""A simulated thread, with the truth about it."""

from dataclasses import dataclass

from auditor.demo.threads import Fixture


@dataclass(frozen=True)
class Outcome:
    kind: str
    hp: dict  # by account, floored at 0; an enemy that nobody plays is under None
    winners: frozenset  # the accounts of the winning side, standing or not


@dataclass(frozen=True)
class Simulation:
    fixture: Fixture
    outcome: Outcome

    @property
    def faulty_post(self):
        return next((post for post in self.fixture.posts if post.fault), None)
