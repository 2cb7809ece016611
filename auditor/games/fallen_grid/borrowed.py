"""Figures in a post that are an opponent's, known by being just what that opponent shows."""

from collections.abc import Iterator, Mapping

from auditor.games.fallen_grid.reading.stats import read_stats
from auditor.games.fallen_grid.reading.words import announces
from auditor.games.fallen_grid.state import Combatant, Turn
from auditor.reading.claims import ReadLine, Span

_TELLING = 2  # figures in one line that are the opponent's and not the writer's
_WRONG_DIGIT = 10  # HP; a slip in a subtraction is out by no more


def may_show_a_foe(turn: Turn) -> bool:
    """The cheap test that spares most turns a look at each line."""
    values = {name: stated.value for name, stated in turn.stats.items()}
    return any(_alike(values, turn.fighter, foe) or _has_maximum(turn.maxima, turn.fighter, foe) for foe in turn.foes)


def set_aside(turn: Turn) -> None:
    """Takes the lines that give an opponent's stats out of the stat block."""
    if announces(turn.post, "holding_back"):
        return  # often to just what the opponent has
    layout = turn.layout
    layout.of_others = {line for foe in turn.foes for line in _lines_about(turn, foe)}
    layout.stat_block = [span for span in layout.stat_block if span.line not in layout.of_others]
    turn.stats, turn.maxima = read_stats(layout.stat_block, turn.fighter.name)


def may_be_a_foes_hp(turn: Turn, span: Span, given: int, expected: int) -> bool:
    """As "that leaves him on 81" may be, when 81 is nearer to what the opponent had."""
    if not _speaks_of_someone(span.line, turn.fighter) or turn.fighter.name in span.sentence.names:
        return False
    out_by = abs(given - expected)
    levels = (foe.life.played for foe in turn.foes if foe.life.played is not None)
    return out_by > _WRONG_DIGIT and any(0 <= level - given < out_by for level in levels)


def _lines_about(turn: Turn, foe: Combatant) -> Iterator[ReadLine]:
    fighter, layout = turn.fighter, turn.layout
    following = False  # the line above is the opponent's, or is a heading with their name
    for line in turn.post.lines:
        stats, maxima = read_stats((span for span in layout.stat_block if span.line is line), fighter.name)
        values = {name: stated.value for name, stated in stats.items()}
        alike = _alike(values, fighter, foe)
        if not stats:
            following = _heads_block(line, foe)
        elif fighter.name in line.whole.names:
            following = False
        elif not _has_maximum(maxima, fighter, foe):
            fits = all(_shows(foe, name, value) for name, value in values.items())
            remark = alike > 0 and _speaks_of_someone(line, fighter)
            following = fits and (following or remark or alike >= _TELLING)
        else:
            following = True
        # A figure that both have is no less the writer's for standing below the opponent's.
        if following and (alike or _has_maximum(maxima, fighter, foe)):
            yield line


def _shows(fighter: Combatant, stat: str, value: int) -> bool:
    return value in (fighter.shown.get(stat), fighter.opening.get(stat))


def _alike(values: Mapping[str, int], fighter: Combatant, foe: Combatant) -> int:
    return sum(_shows(foe, name, value) and not _shows(fighter, name, value) for name, value in values.items())


def _has_maximum(maxima: Mapping[str, int], fighter: Combatant, foe: Combatant) -> bool:
    most = maxima.get("hp")
    own, theirs = (one.maxima.get("hp", one.life.start) for one in (fighter, foe))
    return most is not None and own is not None and most == theirs != own


def _heads_block(line: ReadLine, foe: Combatant) -> bool:
    words = [token for token in line.tokens if token.is_word and not line.is_cue(token, "stats_heading")]
    return bool(words) and all(token.type == "YOU" or token.meaning == foe.name for token in words)


def _speaks_of_someone(line: ReadLine, fighter: Combatant) -> bool:
    whole = line.whole
    return (
        line.holds("YOU")
        or whole.says("remarking")
        or "?" in line.plain
        or any(name != fighter.name for name in whole.names)
    )
