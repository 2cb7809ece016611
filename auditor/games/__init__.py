"""The games. Each is a folder here, and a grammar and a vocabulary in grammars/."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from importlib import import_module

from auditor.errors import SettingsError
from auditor.reading.vocabulary import load_vocabulary
from auditor.replay.game import Game
from auditor.site import Site

_NAMES = ("hivestuck", "fallen-grid", "helluva", "termina", "halcyon")


class _Games(Mapping[str, Game]):
    """Each is imported when it is first asked for, since an audit needs only one."""

    def __getitem__(self, name: str) -> Game:
        if name not in _NAMES:
            raise KeyError(name)
        game: Game = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


GAMES = _Games()


def game_named(name: str) -> Game:
    _require(name, list(GAMES), "a game that this version can referee")
    return GAMES[name]


def checked_site(site: Site, host: str | None) -> Site:
    try:
        check_site(site)
    except SettingsError as error:
        raise SettingsError(f"In auditor.toml, for {host or 'every forum'}: {error}") from error
    return site


def check_site(site: Site) -> None:
    """Refuses settings that name a game, reading, label or stat that does not exist."""
    for pin in site.pins:
        settings = {setting.key: setting for setting in game_named(pin.game).settings}
        _require(pin.setting, list(settings), f"a setting of {pin.game}")
        _require(pin.reading, list(settings[pin.setting].readings), f"a reading of {pin.setting}")
    for label in site.labels:
        _require(label, sorted({known for name in GAMES for known in load_vocabulary(name).labels}), "a label")
    for stat in (stat for sheet in site.sheets for stat in sheet.stats):
        _require(stat, sorted({known for game in GAMES.values() for known in game.sheet_stats}), "a stat on a sheet")
    for game in GAMES.values() if site.mitigation or site.techniques else ():
        game.check_site(site)


def _require(name: str, known: list[str], kind: str) -> None:
    if name not in known:
        close = get_close_matches(name, known, n=1, cutoff=0.75)
        way_out = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(known)}."
        raise SettingsError(f"{name!r} is not {kind}. {way_out}")
