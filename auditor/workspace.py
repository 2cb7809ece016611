"""A data folder as the desk, the scans and their workers use it: its store, and its settings as they stand now."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from auditor.games import checked_site
from auditor.jobs.pace import shared_turn
from auditor.settings import Settings, load_settings
from auditor.site import Site
from auditor.sources import ReadOptions
from auditor.sources.web.robots import RobotsCache
from auditor.store import Store, open_store


@dataclass
class Workspace:
    data: Path
    store: Store
    database: str | None  # as the settings had it at the start
    delay: float | None = None  # from the command line, which outranks the settings
    robots: RobotsCache = field(default_factory=RobotsCache)

    def settings(self) -> Settings:
        """Read each time, so that an edit needs no restart."""
        return load_settings(self.data)

    def site_at(self, host: str | None) -> Site:
        return checked_site(self.settings().site_at(host), host)

    def read_options(
        self, site: Site, *, from_desk: bool, progress: Callable[[int, int | None], None] | None = None
    ) -> ReadOptions:
        """A link that came `from_desk` may not lead into a private network."""
        settings = self.settings()
        return ReadOptions(
            delay=settings.delay if self.delay is None else self.delay,
            cookies=settings.cookies,
            render=site.render,
            dice=site.dice,
            progress=progress,
            private_hosts=settings.desk.allow_hosts if from_desk else None,
            pace=partial(shared_turn, self.store),
            robots=self.robots,
        )


@contextmanager
def open_workspace(data: Path, delay: float | None = None) -> Iterator[Workspace]:
    database = load_settings(data).database
    with open_store(data, database) as store:
        yield Workspace(data, store, database, delay)
