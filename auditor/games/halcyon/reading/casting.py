"""Finds the cats. Staff write for all of them, so their names come from the match-ups and the rolls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.games.halcyon.reading.figures import short_rolls
from auditor.games.halcyon.reading.nearby import kinds
from auditor.reading.claims import ReadLine, ReadPost
from auditor.reading.lines import words_of
from auditor.reading.nicknames import is_short_for, same_name
from auditor.reading.tokens import Token
from auditor.replay.roster import Roster

_BEFORE_A_SUBJECT = frozenset(
    {"STOP", "BAR", "COMMA", "COLON", "DASH", "AND", "SLASH", "NUMBER", "RP", "ARROW", "ROUND"}
)
_BEFORE_A_FIGURE = frozenset({"COLON", "DASH", "ARROW", "BAR", "LP", "GAINS", "EQUALS"})
_DOES_SOMETHING = frozenset({"ROLLED", "ROLL", "DICE", "TAKES", "DEALS", "COUNTER", "HITS"})
_PARTS_OF_A_NAME = 3


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    logs = [post for post in posts if roster.is_staff(post.post) and post.claims()] or posts
    acting = Counter(word for post in logs for line in post.lines for word in _subjects(line))
    listed = list(dict.fromkeys(name for post in posts for name in _introduced(post, by_staff=post in logs)))
    acting.update(word for post in logs for word in _block_heads(post))
    handles = {word for post in posts for word in words_of(post.post.author)}
    used = [name for name in listed if _is_used(name, acting, handles)]
    names = [name for name in used if not any(_shortens(name, other) for other in used)]
    told = Counter(word for post in posts for word in post.words) + Counter(words_of(roster.title))
    for word, times in sorted(acting.items(), key=lambda item: -len(item[0])):
        if times > 1 and not any(_stands_for(word, name) for name in names):
            longer = (other for other, _ in told.most_common() if len(other) > len(word) + 2 and other.startswith(word))
            names.append(next(longer, word).title())
    # A cat that only ever rolls as "he", or by two letters, is still the other half of its match-up.
    idle = [name for name in listed if name not in used and handles.isdisjoint(words_of(name))]
    if len(names) == len(idle) == 1:
        names = sorted([*names, *idle], key=lambda name: listed.index(name) if name in listed else len(listed))
    players = [post for post in posts if not roster.is_staff(post.post)]
    for name in names:
        player = _player_of(name, names, players)
        character = roster.add(name, player.post.account if player else "", player.post.author if player else "")
        character.nicknames += (word for word in acting if [name] == [one for one in names if _stands_for(word, one)])


def _is_used(name: str, acting: Counter[str], handles: set[str]) -> bool:
    """Before the first round, any name in a match-up will do but a player's own."""
    if any(_stands_for(word, name) for word in acting):
        return True
    return acting.total() < 2 and handles.isdisjoint(words_of(name))


def _shortens(name: str, other: str) -> bool:
    return len(name) < len(other) and all(_stands_for(word, other) for word in words_of(name))


def _stands_for(word: str, name: str) -> bool:
    parts = words_of(name)
    return word in parts or is_short_for(word, "".join(parts))


def _is_name(token: Token, line: ReadLine) -> bool:
    word = token.text.removesuffix("'s")
    return token.type == "WORD" and len(word) > 1 and not line.vocabulary.is_common(word) and not _is_cue(word, line)


def _is_cue(word: str, line: ReadLine) -> bool:
    return any(line.is_cue(word, cue) for cue in ("heading", "critical", "amending"))


def _subjects(line: ReadLine) -> Iterator[str]:
    """Words that open a clause and then roll, deal or have a figure."""
    if not line.whole.find("NUMBER", "ROLL", "COUNT"):
        return
    rolls = {token.start: token for token in short_rolls(line)}
    tokens = [rolls.get(token.start, token) for token in line.tokens]
    for at, token in enumerate(tokens):
        if _is_name(token, line) and (at == 0 or tokens[at - 1].type in _BEFORE_A_SUBJECT):
            rest = tokens[at + 1 : at + 7]
            while rest and _is_name(rest[0], line) and line.source.text[rest[0].start].isupper():
                rest = rest[1:]
            types = [one.type for one in rest if one.type not in _BEFORE_A_FIGURE][:1]
            opens = at == 0 or tokens[at - 1].type in ("STOP", "BAR", "COLON")
            aims = kinds(rest[:2]) in (["ARROW", "WORD"], ["VS", "WORD"])
            if (types and types[0] in _DOES_SOMETHING) or (opens and (aims or types == ["NUMBER"])):
                yield token.text.removesuffix("'s")


def _block_heads(post: ReadPost) -> Iterator[str]:
    """Names on a line of their own, above a roll."""
    for line, following in pairwise(post.lines):
        opens_with_roll = following.claims and following.claims[0].kind == "die" and following.claims[0].start < 3
        if opens_with_roll and not line.whole.find("NUMBER"):
            yield from [token.text.removesuffix("'s") for token in line.tokens if _is_name(token, line)][:1]


def _introduced(post: ReadPost, *, by_staff: bool) -> Iterator[str]:
    """Names that head a set of ranks, or stand on either side of "vs"."""
    for line, following in pairwise([*post.lines, None]):
        if line is None:
            continue
        ranked = line.whole.find("RANK") or (line.whole.find("HP") and line.whole.find("STAT", "MITIGATION"))
        heads_ranks = following and following.tokens and following.tokens[0].type in ("STAT", "RANK", "HP")
        if (ranked and (by_staff or line.whole.find("STAT"))) or (heads_ranks and by_staff):
            yield from _names_in(line)
        elif by_staff:
            sides = ([one, other] for one, other in pairwise(line.tokens) if "VS" in (one.type, other.type))
            yield from (_written(token, line) for pair in sides for token in pair if _is_name(token, line))


def _names_in(line: ReadLine) -> Iterator[str]:
    """The possible names outside brackets. Capitalised neighbours are one name."""
    parts: list[str] = []
    depth = 0
    for before, token in pairwise([None, *line.tokens]):
        if token is None:
            continue
        depth = max(0, depth + (token.type == "LP") - (token.type == "RP"))
        is_name = (
            _is_name(token, line)
            and not (depth and line.tokens[0].type != "LP")
            and not (before and before.type == "FROM")
        )
        joins = is_name and line.source.text[token.start].isupper() and before and token.start == before.end + 1
        if parts and not (joins and len(parts) < _PARTS_OF_A_NAME):
            yield " ".join(parts)
            parts = []
        if is_name:
            parts.append(_written(token, line))
    if parts:
        yield " ".join(parts)


def _written(token: Token, line: ReadLine) -> str:
    return line.plain[token.start : token.end].removesuffix("'s").title()


def _player_of(name: str, names: Sequence[str], players: Sequence[ReadPost]) -> ReadPost | None:
    """The account that bears its name, or else the one whose posts most often name this cat before any other."""
    if namesake := next((post for post in players if same_name(post.post.author, name)), None):
        return namesake
    leads = [post for post in players if _first_named(post, names) == name]
    accounts = Counter(post.post.account for post in leads)
    return max(leads, key=lambda post: accounts[post.post.account], default=None)


def _first_named(post: ReadPost, names: Sequence[str]) -> str | None:
    words = [word for line in post.lines if not line.aside for word in line.whole.words] + words_of(post.post.author)
    return next((name for word in words for name in names if _stands_for(word, name) and len(word) > 3), None)
