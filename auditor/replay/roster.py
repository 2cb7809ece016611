"""Who is in a thread: accounts, their characters, staff and onlookers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from auditor.reading.capitals import case_of
from auditor.reading.claims import ReadPost
from auditor.reading.excess import LONGEST_LINE
from auditor.reading.lettering import in_ordinary_letters
from auditor.reading.lines import plain, words_of
from auditor.reading.mentions import is_inflected, mentions
from auditor.reading.names import guess_names
from auditor.reading.nicknames import SHORTEST_NICKNAME, is_short_for, same_name
from auditor.reading.vocabulary import Term, Vocabulary
from auditor.results import Encounter, Participant
from auditor.site import Sheet, Site
from auditor.thread import Post, Thread

_POSTS_SEARCHED = 60  # for the long form of a name, which comes early if at all


@dataclass(eq=False)
class Character:
    name: str
    account: str
    author: str
    sheet: Sheet | None = None
    nicknames: list[str] = field(default_factory=list)


class Roster:
    def __init__(
        self, thread: Thread, site: Site, vocabulary: Vocabulary, given: Mapping[str, str] | None = None
    ) -> None:
        self._thread, self._site, self._vocabulary = thread, site, vocabulary
        self._given = given or {}  # the accounts that staff say are fighters, with their characters or ""
        self._staff = {name.casefold() for name in site.staff}
        self._sheets = _sheets_in_force(site, thread)
        self.characters: list[Character] = []
        self.others: dict[str, Term] = {}  # words for parties that no account plays, such as an enemy

    @property
    def title(self) -> str:
        return self._thread.title

    def is_staff(self, post: Post) -> bool:
        return post.author.casefold() in self._staff

    def cast(self, posts: Iterable[ReadPost], things: Collection[str] = (), likely: Collection[str] = ()) -> None:
        """Gives a character to each account among these posts, which are the fighters' own.

        `things` are words that are no names, and `likely` are words that probably are.
        """
        by_account: dict[str, list[ReadPost]] = defaultdict(list)
        for post in posts:
            by_account[post.post.account].append(post)
        guesses = guess_names(by_account, self._thread.title, {*self.others, *things}, likely)
        for account, own in by_account.items():
            author = own[-1].post.author
            self.add(self._by_sheet(guesses.get(account, author), author, own), account, author)

    def cast_the_rest(self, posts: Iterable[ReadPost]) -> None:
        """Adds the fighters whom staff named and the game overlooked."""
        overlooked = self._given.keys() - {character.account for character in self.characters}
        if overlooked:
            self.cast(post for post in posts if post.post.account in overlooked)

    def add(self, name: str, account: str, author: str) -> Character:
        if self._given:
            name, account, author = self._as_given(name, account, author)
        full = self._in_full(name, account)
        sheet = self._sheet(full, author)
        character = Character(sheet.name if sheet else full, account, author, sheet, [name])
        character.nicknames += sheet.nicknames if sheet else ()
        for listed, nicknames in self._site.nicknames.items():
            if any(same_name(known, character.name) for known in (listed, *nicknames)):
                character.nicknames += (listed, *nicknames)
        if any(other.name == character.name for other in self.characters):
            character.name = f"{character.name} ({author})"
        self.characters.append(character)
        return character

    def played_by(self, post: Post) -> list[Character]:
        return [character for character in self.characters if character.account == post.account]

    def rivals_of(self, post: Post) -> list[str]:
        """The names of the other players' characters, if its author plays one too."""
        others = [character.name for character in self.characters if character.account != post.account]
        return others if len(others) < len(self.characters) else []

    def names(self, words: Collection[str]) -> dict[str, Term]:
        """Which of the thread's words name a party. A word that could be either of two characters names neither."""
        uncommon = [word for word in words if not self._vocabulary.is_common(word)]
        named: dict[str, Term] = {}
        for full, term in self.others.items():
            if not self._vocabulary.is_common(full):
                long_enough = (word for word in uncommon if len(word) > SHORTEST_NICKNAME)
                named |= {word: term for word in long_enough if is_short_for(word, full) or full.endswith(word)}
                named[full] = term
        owners: dict[str, set[str]] = defaultdict(set)
        for character in self.characters:
            for word in self._words_for(character, uncommon) - self.others.keys():
                owners[word].add(character.name)
        return named | {word: Term("NAME", *owner) for word, owner in owners.items() if len(owner) == 1}

    def participants(self, encounters: Sequence[Encounter]) -> tuple[Participant, ...]:
        fighters = [fighter for encounter in encounters for fighter in encounter.fighters]
        participants = []
        for post in {post.account: post for post in self._thread.posts}.values():
            played = tuple(dict.fromkeys(fighter.name for fighter in fighters if fighter.account == post.author))
            role = "staff" if self.is_staff(post) else "fighter" if played else "onlooker"
            participants.append(Participant(post.author, role, played))
        return tuple(participants)

    def _as_given(self, name: str, account: str, author: str) -> tuple[str, str, str]:
        """Staff's word outranks a guess: at whose a character is, and at what an account's character is called."""
        free = {
            owner: given
            for owner, given in self._given.items()
            if given and not any(same_name(given, one.name) for one in self.characters)
        }
        owner = next((owner for owner, given in free.items() if same_name(given, name)), account)
        authors = (post.author for post in reversed(self._thread.posts) if post.account == owner)
        return free.get(owner, name), owner, next(authors, author)

    def _words_for(self, character: Character, words: Collection[str]) -> set[str]:
        """The parts of its name, its nicknames and shortenings, and its player's account where that is one word."""
        own = [word for name in (character.name, *character.nicknames) for word in words_of(name)]
        handle = words_of(character.author)
        if len(handle) == 1 and sum(other.account == character.account for other in self.characters) == 1:
            taken = any(words_of(other.name)[:1] == handle for other in self.characters)
            own += [] if taken else handle
        short = {word for word in words if own and is_short_for(word, own[0])}
        return short | {word for word in own if not self._vocabulary.is_common(word)}

    def _by_sheet(self, guess: str, author: str, own: Sequence[ReadPost]) -> str:
        """A sheet of this account's whose character the posts name outranks a guess."""
        if self._sheet(guess, author):
            return guess
        sheets = (sheet for sheet in self._sheets if (sheet.account or "").casefold() == author.casefold())
        named = (one.name for one in sheets if any(post.words.intersection(words_of(one.name)[:1]) for post in own))
        return next(named, guess)

    def _in_full(self, name: str, account: str) -> str:
        """The longer name in the thread that a lone short one stands for."""
        if " " in name:
            return name
        short = plain(name)
        for post in self._thread.posts[:_POSTS_SEARCHED]:
            lines = [in_ordinary_letters(line) for line in post.lines if len(line.text) <= LONGEST_LINE]
            naming = (line for line in lines if short[:SHORTEST_NICKNAME] in plain(line.text))
            case = case_of(lines)
            for mention in (one for line in naming for one in mentions(line, self._vocabulary, case)):
                longer = mention.word not in (short, *self.others) and is_short_for(short, mention.word)
                # Without capitals, it must be the subject of a sentence by the character's own player.
                subject = mention.caseless and mention.opens and post.account == account
                is_name = mention.proper or (subject and not is_inflected(mention.word))
                first_name = is_name and plain(mention.full).startswith(mention.word)
                if longer and first_name and not mention.after_determiner:
                    return mention.full.title() if mention.full.isupper() or mention.full.islower() else mention.full
        return name

    def _sheet(self, name: str, author: str) -> Sheet | None:
        for sheet in self._sheets:
            owned = sheet.account is None or sheet.account.casefold() == author.casefold()
            if owned and any(same_name(known, name) for known in (sheet.name, *sheet.nicknames)):
                return sheet
        return None


def _sheets_in_force(site: Site, thread: Thread) -> list[Sheet]:
    """The sheets as they stood when the thread began, newest first."""
    began = next((thread.earliest_day(post.posted_at) for post in thread.posts if post.posted_at), date.max)
    current = (sheet for sheet in site.sheets if (sheet.since or date.min) <= began)
    return sorted(current, key=lambda sheet: sheet.since or date.min, reverse=True)
