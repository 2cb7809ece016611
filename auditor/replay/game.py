"""What the engine needs of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from auditor.reading.claims import ReadPost
from auditor.replay.docket import Docket
from auditor.replay.readings import Setting
from auditor.replay.roster import Roster
from auditor.rules import Rule, load_rules
from auditor.site import Site


@dataclass(frozen=True)
class Game:
    name: str  # in --rules, and of its files in grammars/
    title: str
    package: str  # holds its rules.toml
    settings: Sequence[Setting]
    # The ids of its rules on a "changed_roll", and on a "vanished_post" of any kind or only a "vanished_roll".
    evidence_rules: Mapping[str, str]
    sheet_stats: frozenset[str]
    cast: Callable[[Sequence[ReadPost], Roster], None]  # puts the fighters on the roster
    replay: Callable[[Docket, Roster, Site], None]
    check_site: Callable[[Site], None] = lambda _site: None  # of a site's tables; raises SettingsError
    memory: timedelta | None = None  # how far back the site's other threads can bear on a fight

    @property
    def rules(self) -> dict[str, Rule]:
        return load_rules(self.package)
