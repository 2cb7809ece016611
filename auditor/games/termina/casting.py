"""Finds the set-ups and whose they are. One account may enter several characters, and staff may enter their own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.games.termina.items import Item, items_of, kind_at, of_kind, post_items, sentences
from auditor.games.termina.setups import SetUp, read_setup
from auditor.reading.claims import ReadLine, ReadPost
from auditor.reading.lines import words_of
from auditor.reading.mentions import Mention, mentions
from auditor.reading.nicknames import is_short_for
from auditor.replay.roster import Character, Roster

_FIGURES = ("dice", "AMOUNT", "ROLL", "against", "progress", "turns", "needs")
_HEADING = 4  # items, as in "Ada's turn"
_AIMS = ("TARGET", "AT", "VS", "ARROW", "ATTACKS", "FIRES")


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    called = Counter(word for post in posts if roster.is_staff(post.post) for word in _called(post))
    entered: dict[str, ReadPost] = {}
    for post in posts:
        if not roster.is_staff(post.post) and _read(post, post.lines).is_one:
            entered.setdefault(post.post.account, post)
    named = _best_names(list(entered.values()), called)
    for post, mention in named.items():
        roster.add(_name(mention), post.post.account, post.post.author)
    unnamed = {account for account, post in entered.items() if post not in named}
    roster.cast([post for post in posts if post.post.account in unnamed], _taken(roster), called)
    for post in entered.values():
        _add(roster, post, _companions(post, called))
    for post in posts:
        if roster.is_staff(post.post):
            _add(roster, post, list(_overseers_own(post, called)))


def _overseers_own(post: ReadPost, called: Counter[str]) -> Iterator[Mention]:
    """A remark on a weapon's level enters nobody, so a word used only once needs a race or an ES after it."""
    for line in post.lines:
        head = _head(line) if _lists_a_character(post, line) else None
        if head and called[head.word] > (0 if line.holds("RACE", "ES") else 1):
            yield head


def _read(post: ReadPost, lines: Sequence[ReadLine]) -> SetUp:
    return read_setup(post, [items_of(line) for line in lines])


def _taken(roster: Roster) -> set[str]:
    return {word for character in roster.characters for word in words_of(character.name)}


def _add(roster: Roster, post: ReadPost, found: Sequence[Mention]) -> None:
    for mention in found:
        if mention.word not in _taken(roster):
            roster.add(_name(mention), post.post.account, post.post.author)


def _name(mention: Mention) -> str:
    return mention.full.title() if mention.full.isupper() or mention.full.islower() else mention.full


def _called(post: ReadPost) -> Iterator[str]:
    """The words that an Overseer uses as names: those that stand out in a heading or among figures."""
    for sentence in sentences(post_items(post)):
        if of_kind(sentence, *_FIGURES) or len(sentence) <= _HEADING:
            for at, item in ((at, item) for at, item in enumerate(sentence) if item.kind == "WORD"):
                set_off = kind_at(sentence, at - 1) != "WORD" or item.span.line.has_capital(item.span.start)
                word = item.span.text.removesuffix("'s")
                if set_off and not item.span.line.vocabulary.is_common(word):
                    yield word


def _mentions(line: ReadLine) -> list[Mention]:
    """Leaves out the words of a weapon's or a skill's name."""
    plain = {word for item in of_kind(items_of(line), "WORD", "NAME") for word in item.span.words}
    return [mention for mention in mentions(line.source, line.vocabulary, line.case) if mention.word in plain]


def _head(line: ReadLine) -> Mention | None:
    return next((mention for mention in _mentions(line)[:2] if mention.opens or mention.capital), None)


def _best_names(posts: Sequence[ReadPost], called: Counter[str]) -> dict[ReadPost, Mention]:
    ranked = [(weight, post, mention) for post in posts for weight, mention in _candidates(post, called)]
    named: dict[ReadPost, Mention] = {}
    taken: set[str] = set()
    for _, post, mention in sorted(ranked, key=lambda one: -one[0]):
        if post not in named and mention.word not in taken:
            named[post] = mention
            taken.update(words_of(mention.full))
    return {post: named[post] for post in posts if post in named}


def _candidates(post: ReadPost, called: Counter[str]) -> Iterator[tuple[int, Mention]]:
    """Each word that the Overseer uses too, with what speaks for its being this character's name."""
    weights: Counter[str] = Counter()
    fullest: dict[str, Mention] = {}
    for line in post.lines:
        items = items_of(line)
        aimed_at = {item.span.text for at, item in enumerate(items) if kind_at(items, at - 1) in _AIMS}
        for place, mention in enumerate(_mentions(line)):
            if not _calls(called, mention.word) or mention.word in aimed_at or mention.after_determiner:
                continue
            if not (mention.capital or mention.caseless or (not mention.in_sentence_case and place < 2)):
                continue
            heads_listing = place < 2 and (bool(of_kind(items, "RACE")) or len(items) <= 4)
            weights[mention.word] += 1 + 2 * (not fullest) + mention.opens + 4 * heads_listing
            fullest[mention.word] = max(fullest.get(mention.word, mention), mention, key=lambda one: len(one.full))
    for word, weight in weights.items():
        yield weight + min(_calls(called, word), 3) + 2 * (word in post.post.author.lower()), fullest[word]


def _calls(called: Counter[str], name: str) -> int:
    """How often the Overseer uses the name, in full or shortened."""
    return called[name] or sum(count for word, count in called.items() if is_short_for(word, name))


def _lists_a_character(post: ReadPost, line: ReadLine) -> bool:
    items = items_of(line)
    rolled = of_kind(items, "SUCCESS", "MISS", "FIRES", "hit_roll", "against", "SWITCH", "ROLLS", "needs")
    return not rolled and bool(of_kind(items, "WEAPON") and of_kind(items, "level")) and _read(post, [line]).is_one


def _companions(post: ReadPost, called: Counter[str]) -> list[Mention]:
    """Further characters in one post: each with a listing of its own, or all sharing one."""
    setup = _read(post, post.lines)
    found = [_head(line) for line in post.lines]
    several = len({total.span.line for total in setup.totals}) > 1 or len(of_kind(setup.items, "level")) > 1
    several |= (
        sum(
            bool(head and head.opens and _race_follows(line, head))
            for line, head in zip(post.lines, found, strict=True)
        )
        > 1
    )
    heads = [head for head in found if head and several and head.word in called and head.opens]
    shared = [line for line in post.lines if line.whole.says("several") and _read(post, [line]).is_one]
    listed = [
        one for line in shared for one in _mentions(line) if (one.capital or line.caseless) and one.word in called
    ]
    introduced = [
        one
        for line in post.lines
        for one in _mentions(line)
        if several and one.word in called and _race_follows(line, one)
    ]
    return heads + listed + introduced


def _race_follows(line: ReadLine, mention: Mention) -> bool:
    """As in "and Kotoa, Gerudo"."""
    words = [item for item in items_of(line) if item.tokens[0].is_word]
    return any(one.span.text == mention.word and other.kind == "RACE" for one, other in pairwise(words))


def setups_in(post: ReadPost, characters: Sequence[Character], *, staff: bool) -> dict[Character, SetUp]:
    """The set-up of each of the account's characters that this post enters."""
    if len(characters) == 1 and not staff:
        blocks = {characters[0]: [items_of(line) for line in post.lines]}
    else:
        blocks = _blocks(post, characters, staff)
    setups = {character: read_setup(post, lines) for character, lines in blocks.items()}
    return {character: setup for character, setup in setups.items() if setup.is_one}


def _blocks(post: ReadPost, characters: Sequence[Character], staff: bool) -> dict[Character, list[list[Item]]]:
    """Words belong to those who were named last."""
    by_name = {character.name: character for character in characters}
    blocks: dict[Character, list[list[Item]]] = {}
    owners: list[Character] = []
    for line in (line for line in post.lines if not staff or _lists_a_character(post, line)):
        for part in _parts(items_of(line)):
            named = list(dict.fromkeys(by_name[one.meaning] for one in of_kind(part, "NAME") if one.meaning in by_name))
            owners = (named if line.whole.says("several") else named[:1]) or ([] if staff else owners)
            for owner in owners:
                blocks.setdefault(owner, []).append(part)
    return blocks


def _parts(items: Sequence[Item]) -> list[list[Item]]:
    """Cuts a line before each name that comes after one listing and before another."""
    kit = [at for at, item in enumerate(items) if item.kind == "WEAPON"]
    parts: list[list[Item]] = [[]]
    for at, item in enumerate(items):
        if item.kind == "NAME" and of_kind(parts[-1], "WEAPON") and of_kind(parts[-1], "NAME") and at < kit[-1]:
            parts.append([])
        parts[-1].append(item)
    return parts
