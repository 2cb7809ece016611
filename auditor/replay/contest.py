"""What each game's state of a fight is built on."""

from dataclasses import dataclass

from auditor.replay.bout import Bout
from auditor.replay.docket import Docket


@dataclass(eq=False)
class Contest:
    bout: Bout

    @property
    def docket(self) -> Docket:
        return self.bout.docket
