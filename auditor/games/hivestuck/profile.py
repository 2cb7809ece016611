"""What a troll brings to a fight: age, weapon and abilities, from its sheet or from anything its thread says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.descriptions import described
from auditor.games.hivestuck.kit import Ability, learn
from auditor.games.hivestuck.words import first_type, follows_cue, places
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.reading.reader import Reader
from auditor.reading.tokens import Token
from auditor.replay.roster import Character
from auditor.results import Origin
from auditor.thread import Line


@dataclass(frozen=True, slots=True)
class Trait:
    value: str
    span: Span
    post: ReadPost
    sure: bool  # said in the bookkeeping; a word in the story may be about anything


@dataclass(eq=False)
class Profile:
    character: Character
    ages: list[Trait] = field(default_factory=list)
    weapons: list[Trait] = field(default_factory=list)
    kit: list[Ability] = field(default_factory=list)
    sheet_kit: list[Ability] | None = None
    lusus_words: set[str] = field(default_factory=set)
    age_in_doubt: bool = False
    lone: bool = False  # a kid without a lusus
    listed_in: ReadPost | None = None  # where its player said that there are no more

    @property
    def age(self) -> str | None:
        sheet = self.character.sheet
        return sheet.age if sheet and sheet.age else _best(self.ages)

    @property
    def age_is_sure(self) -> bool:
        sheet = self.character.sheet
        declared = {trait.value for trait in self.ages if trait.sure}
        return bool(sheet and sheet.age) or (len(declared) == 1 and not self.age_in_doubt)

    @property
    def weapon(self) -> str | None:
        sheet = self.character.sheet
        return sheet.weapon if sheet and sheet.weapon else _best(self.weapons)

    def origin(self, trait: str) -> Origin:
        if getattr(self.character.sheet, trait, None):
            return Origin.SHEET
        return Origin.DECLARED if (self.ages if trait == "age" else self.weapons) else Origin.INFERRED


def _best(traits: Sequence[Trait]) -> str | None:
    return min(traits, key=lambda trait: not trait.sure).value if traits else None


def gather(
    characters: Sequence[Character], speakers: Mapping[ReadPost, Character], posts: Sequence[ReadPost]
) -> dict[str, Profile]:
    profiles = {character.name: Profile(character) for character in characters}
    introduced: set[Character] = set()
    for post in posts:
        speaker = speakers.get(post)
        for line in post.lines:
            if speaker and line.holds("NAME") and first_type(line.tokens) == "NAME":
                # One player's list of trolls: the lines under a name are that troll's.
                headed = profiles[line.tokens[0].meaning].character
                speaker = headed if headed.account == speaker.account else speaker
            if line.mechanical or speaker not in introduced or line.whole.find("TIER"):
                _read_line(post, line, profiles, speaker)
        introduced.update(character for character in characters if character.account == post.post.account)
    if vocabulary := next((line.vocabulary for post in posts for line in post.lines), None):
        for profile in profiles.values():
            _read_sheet(profile, Reader(vocabulary))
    return profiles


def _read_line(post: ReadPost, line: ReadLine, profiles: dict[str, Profile], speaker: Character | None) -> None:
    for span in (span for span in places([line], "AGE", "GRADE") if not _denied(span)):
        token = span.tokens[0]
        for profile in _owners(span, profiles, speaker):
            attributed = profile.character is speaker or span.sentence.find("NAME") is not None
            trait = Trait(token.meaning, span, post, sure=line.mechanical and attributed)
            known = profile.ages if token.type == "AGE" else profile.weapons
            if all((other.value, other.sure) != (trait.value, trait.sure) for other in known):
                known.append(trait)
    for ability, span in described(line):
        owner = next(_owners(span, profiles, speaker), None)
        if owner and (owner.character is speaker or ability.tier is not None):
            # One that turns up after the list was closed was not declared with the troll.
            late = owner.listed_in not in (None, post)
            learn(owner.kit, replace(ability, origin=Origin.INFERRED) if late else ability)
    if speaker:
        _read_own_remarks(post, line, profiles[speaker.name])


def _read_own_remarks(post: ReadPost, line: ReadLine, profile: Profile) -> None:
    profile.lusus_words.update(word for span in places([line], "LUSUS") for word in _lusus_words(span))
    profile.lone |= line.whole.says("lone_kid")
    if profile.listed_in is None and line.whole.says("no_abilities"):
        profile.listed_in = post


def _denied(span: Span) -> bool:
    """Tells "a teen" from "not a teen", "your teen", and "5 to the kid"."""
    ruled_out = span.follows("NONE", "YOU", "TO", "AT", "HIT", "MISS", "FOR", "FROM")
    if span.find("AGE"):
        return ruled_out or follows_cue(span, "not_own_age")
    return ruled_out or follows_cue(span, "not_own") or span.line.is_cue(span.token_after, "no_weapon") or _stowed(span)


def _stowed(span: Span) -> bool:
    borders = (token.start for token in span.after if token.type in ("RP", "COMMA", "STOP", "BAR", "GRADE"))
    closing = next(borders, len(span.line.plain))
    return Span(span.line, span.start, closing).says("left_behind")


def _owners(span: Span, profiles: dict[str, Profile], speaker: Character | None) -> Iterator[Profile]:
    """Whom the words describe: everyone, the troll last named as a subject in the sentence, or the speaker."""
    sentence = span.sentence
    if span.find("AGE") and (span.text.endswith("s") or _follows_everyone(span)):
        yield from [profiles[name] for name in sentence.names] or _group(sentence, profiles, speaker)
        return
    before = [token for token in span.before if token.start >= sentence.start]
    if first_type(before) == "YOU":
        return
    subjects = (token for at, token in enumerate(before) if _is_subject(span.line, token, before[at + 1 :]))
    subject = next(subjects, None)
    if subject and (speaker is None or subject.meaning == speaker.name or not _amount_between(subject, span)):
        yield profiles[subject.meaning]
    elif speaker:
        yield profiles[speaker.name]


def _follows_everyone(age: Span) -> bool:
    """As in "everybody's a teen"."""
    return any(age.line.span_of(token).says("everyone") for token in age.before[:1])


def _group(sentence: Span, profiles: dict[str, Profile], speaker: Character | None) -> list[Profile]:
    if speaker and sentence.says("own_trolls"):
        return [profile for profile in profiles.values() if profile.character.account == speaker.account]
    return list(profiles.values()) if sentence.says("everyone") else []


def _is_subject(line: ReadLine, token: Token, earlier: Sequence[Token]) -> bool:
    opens_clause = not earlier or not earlier[0].is_word or line.is_cue(earlier[0], "conjunction")
    return token.type == "NAME" and opens_clause


def _amount_between(subject: Token, span: Span) -> bool:
    between = Span(span.line, subject.end, span.start)
    return bool(between.claims("taken", "dealt", "level", "miss"))


def _lusus_words(span: Span) -> Iterator[str]:
    """A name or an animal beside the word "lusus"."""
    after = [token for token in span.after[:3] if token.type not in ("LP", "COLON", "COMMA", "DASH")][:1]
    for token in (*span.before[:1], *after):
        named = span.line.has_capital(token.start) or token.start < span.start
        if token.type == "WORD" and named and not span.line.vocabulary.is_common(token.text):
            yield token.text


def _read_sheet(profile: Profile, reader: Reader) -> None:
    sheet = profile.character.sheet
    if sheet is None or sheet.abilities is None:
        return
    listed = (ability for text in sheet.abilities for ability, _ in described(reader.line(Line(text))))
    profile.sheet_kit = [replace(ability, origin=Origin.SHEET) for ability in listed]
    for ability in profile.sheet_kit:
        learn(profile.kit, replace(ability))  # a copy, so that posts cannot fill in what the sheet leaves open


def possible_bonuses(profile: Profile, starting_hp: int | None) -> list[int]:
    """Age bonus plus weapon bonus: one figure when both are known, else all that could be, the likeliest first."""
    sheet = profile.character.sheet
    if sheet and "bonus" in sheet.stats:
        return [sheet.stats["bonus"]]
    if profile.age == "kid" and profile.age_is_sure:
        return [0]
    ages, weapons = _possible_ages(profile, starting_hp), _possible_weapons(profile)
    bonuses = (tables.AGE_BONUS[age] + tables.WEAPON_BONUS[weapon] for age in ages for weapon in weapons)
    return list(dict.fromkeys(bonuses))


def _possible_ages(profile: Profile, starting_hp: int | None) -> list[str]:
    if profile.age and profile.age_is_sure:
        return [profile.age]
    fitting = [age for age, hp in tables.STARTING_HP.items() if hp == starting_hp] or list(tables.STARTING_HP)
    return sorted(fitting, key=lambda age: (age != profile.age, age == "kid"))


def _possible_weapons(profile: Profile) -> list[str]:
    sheet = profile.character.sheet
    if sheet and sheet.weapon:
        return [sheet.weapon]
    declared = list(dict.fromkeys(trait.value for trait in profile.weapons if trait.sure))
    return declared or [*(trait.value for trait in profile.weapons), *tables.WEAPON_BONUS]
