"""Who is in a thread: accounts, their characters, staff and onlookers."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from auditor.reading.claims import WORD, ReadPost
from auditor.reading.lines import plain
from auditor.reading.names import guess_names, mentions
from auditor.reading.vocabulary import Term, Vocabulary
from auditor.results import Encounter, Participant
from auditor.site import Sheet, Site
from auditor.thread import Post, Thread

_SHORTEST_NICKNAME = 3


@dataclass(eq=False)
class Character:
    name: str
    account: str
    author: str
    sheet: Sheet | None = None
    nicknames: list[str] = field(default_factory=list)


class Roster:
    def __init__(self, thread: Thread, site: Site, vocabulary: Vocabulary) -> None:
        self._thread, self._site, self._vocabulary = thread, site, vocabulary
        self._staff = {name.casefold() for name in site.staff}
        self.characters: list[Character] = []
        self.others: dict[str, Term] = {}  # words for parties that no account plays, such as an enemy

    def is_staff(self, post: Post) -> bool:
        return post.author.casefold() in self._staff

    def cast(self, posts: Iterable[ReadPost], things: Collection[str] = (), likely: Collection[str] = ()) -> None:
        """Gives a character to each account among these posts, which are the fighters' own.

        `things` are words that are no names, and `likely` are words that probably are.
        """
        by_account = defaultdict(list)
        authors = {}
        for post in posts:
            by_account[post.post.account].append([line.source for line in post.lines])
            authors[post.post.account] = post.post.author
        names = guess_names(by_account, authors, self._thread.title, self._vocabulary, {*self.others, *things}, likely)
        for account, author in authors.items():
            words = {word for lines in by_account[account] for line in lines for word in _words(line.text)}
            sheets = (sheet for sheet in self._sheets() if (sheet.account or "").casefold() == author.casefold())
            listed = [sheet.name for sheet in sheets if words.intersection(_words(sheet.name)[:1])]
            guess = names.get(account, author)
            self.add(guess if not listed or self._sheet(guess, author) else listed[0], account, author)

    def add(self, name: str, account: str, author: str) -> Character:
        full = self._in_full(name)
        sheet = self._sheet(full, author)
        character = Character(sheet.name if sheet else full, account, author, sheet, [name])
        if any(other.name == character.name for other in self.characters):
            character.name = f"{character.name} ({author})"
        character.nicknames += sheet.nicknames if sheet else ()
        for full, nicknames in self._site.nicknames.items():
            if _same_name(full, character.name):
                character.nicknames += nicknames
        self.characters.append(character)
        return character

    def played_by(self, post: Post) -> list[Character]:
        return [character for character in self.characters if character.account == post.account]

    def names(self, words: Collection[str]) -> dict[str, Term]:
        """Which of the thread's words name a character: a part of the name, a nickname, a shortening, the account."""
        owners: dict[str, set[str]] = defaultdict(set)
        for character in self.characters:
            own = [word for name in (character.name, *character.nicknames) for word in _words(name)]
            handle = _words(character.author)
            own += handle if len(handle) == 1 and len(self.played_by_account(character.account)) == 1 else ()
            short = [word for word in words if own and (_shortens(word, own[0]) or _is_pet_name(word, own[0]))]
            for word in (*own, *short):
                if not self._vocabulary.is_common(word) and word not in self.others:
                    owners[word].add(character.name)
        others = {word: term for word, term in self.others.items() if not self._vocabulary.is_common(word)}
        shortened = {
            word: term
            for full, term in others.items()
            for word in words
            if len(word) > 3 and (_shortens(word, full) or _is_pet_name(word, full) or full.endswith(word))
        }
        return shortened | others | {word: Term("NAME", *named) for word, named in owners.items() if len(named) == 1}

    def played_by_account(self, account: str) -> list[Character]:
        return [character for character in self.characters if character.account == account]

    def participants(self, encounters: Sequence[Encounter]) -> tuple[Participant, ...]:
        fighters = [fighter for encounter in encounters for fighter in encounter.fighters]
        participants = []
        for post in {post.account: post for post in self._thread.posts}.values():
            played = tuple(dict.fromkeys(fighter.name for fighter in fighters if fighter.account == post.author))
            role = "staff" if self.is_staff(post) else "fighter" if played else "onlooker"
            participants.append(Participant(post.author, role, played))
        return tuple(participants)

    def _in_full(self, name: str) -> str:
        """The longer name in the thread that a lone short one stands for."""
        if " " in name:
            return name
        short = plain(name)
        lines = (
            line for post in self._thread.posts for line in post.lines if short[:_SHORTEST_NICKNAME] in plain(line.text)
        )
        for mention in (mention for line in lines for mention in mentions(line, self._vocabulary)):
            proper = mention.capital and (not mention.opens or " " in mention.full) and not mention.after_determiner
            longer = mention.word != short and (_shortens(short, mention.word) or _is_pet_name(short, mention.word))
            if proper and longer and plain(mention.full).startswith(mention.word) and mention.word not in self.others:
                return mention.full.title() if mention.full.isupper() else mention.full
        return name

    def _sheets(self) -> list[Sheet]:
        """The sheets as they stood when the thread began, newest first."""
        began = next((post.posted_at.date() for post in self._thread.posts if post.posted_at), date.max)
        current = (sheet for sheet in self._site.sheets if (sheet.since or date.min) <= began)
        return sorted(current, key=lambda sheet: sheet.since or date.min, reverse=True)

    def _sheet(self, name: str, author: str) -> Sheet | None:
        for sheet in self._sheets():
            owned = sheet.account is None or sheet.account.casefold() == author.casefold()
            if owned and any(_same_name(known, name) for known in (sheet.name, *sheet.nicknames)):
                return sheet
        return None


def _words(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in WORD.findall(plain(text))]


def _shortens(word: str, name: str) -> bool:
    return len(word) >= _SHORTEST_NICKNAME and name.startswith(word)


def _is_pet_name(word: str, name: str) -> bool:
    """As "Ollie" is of "Ollowe"."""
    stem = re.sub(r"(.)\1?(?:ie|y)$", r"\1", word)
    return stem != word and (_shortens(stem, name) or _shortens(word.removesuffix("ie").removesuffix("y"), name))


def _same_name(one: str, other: str) -> bool:
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    return bool(shorter) and shorter == longer[: len(shorter)]
