"""What a troll brings to a fight: age, weapon and abilities, from its sheet or from anything its thread says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.kit import Ability, described, learn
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
    lone: bool = False  # a kid without a lusus
    listed_in: ReadPost | None = None  # where its player said that there are no more

    @property
    def age(self) -> str | None:
        sheet = self.character.sheet
        return (sheet.age if sheet else None) or (best.value if (best := _best(self.ages)) else None)

    @property
    def age_is_sure(self) -> bool:
        sheet = self.character.sheet
        return bool(sheet and sheet.age) or len({trait.value for trait in self.ages if trait.sure}) == 1

    @property
    def weapon(self) -> Trait | None:
        return _best(self.weapons)

    def origin(self, trait: str) -> Origin:
        if getattr(self.character.sheet, trait, None):
            return Origin.SHEET
        return Origin.DECLARED if (self.ages if trait == "age" else self.weapons) else Origin.INFERRED


def _best(traits: Sequence[Trait]) -> Trait | None:
    return min(traits, key=lambda trait: not trait.sure, default=None)


def gather(
    characters: Sequence[Character], speakers: Mapping[ReadPost, Character], posts: Sequence[ReadPost]
) -> dict[str, Profile]:
    profiles = {character.name: Profile(character) for character in characters}
    introduced: set[Character] = set()
    for post in posts:
        speaker = speakers.get(post)
        for line in post.lines:
            if speaker and line.whole.find("NAME") and line.tokens[0].type == "NAME":
                # One player's list of trolls: the lines under a name are that troll's.
                headed = profiles[line.tokens[0].meaning].character
                speaker = headed if headed.account == speaker.account else speaker
            if line.mechanical or speaker not in introduced or line.whole.find("TIER"):
                _read_line(post, line, profiles, speaker)
        introduced.update(character for character in characters if character.account == post.post.account)
    for profile in profiles.values():
        _read_sheet(profile, posts[0].lines[0] if posts and posts[0].lines else None)
    return profiles


def _read_line(post: ReadPost, line: ReadLine, profiles: dict[str, Profile], speaker: Character | None) -> None:
    for token in line.tokens:
        span = Span(line, token.start, token.end)
        if token.type in ("AGE", "GRADE") and not _denied(span):
            for profile in _owners(span, profiles, speaker):
                own = profile.character is speaker
                trait = Trait(
                    token.meaning, span, post, line.mechanical and (own or span.sentence.find("NAME") is not None)
                )
                (profile.ages if token.type == "AGE" else profile.weapons).append(trait)
        elif token.type == "LUSUS" and speaker:
            profiles[speaker.name].lusus_words.update(_lusus_words(span))
    for ability, span in described(line):
        for profile in list(_owners(span, profiles, speaker))[:1]:
            if profile.character is speaker or ability.tier is not None:
                # One that turns up after the list was closed was not declared with the troll.
                late = profile.listed_in is not None and profile.listed_in is not post
                learn(profile.kit, replace(ability, origin=Origin.INFERRED) if late else ability)
    if speaker:
        profiles[speaker.name].lone |= line.whole.says("lone_kid")
        if line.whole.says("no_abilities"):
            profiles[speaker.name].listed_in = profiles[speaker.name].listed_in or post


def _denied(span: Span) -> bool:
    """Tells "a teen" from "not a teen", "your teen", and "5 to the kid"."""
    before = span.before[:1]
    ruled_out = bool(before) and before[0].type in ("NONE", "YOU", "TO", "AT", "HIT", "MISS", "FOR", "FROM")
    return ruled_out or _stowed(span) or span.line.plain[: span.start].endswith(("not a ", "not an ", "not ", "the "))


def _stowed(span: Span) -> bool:
    closing = next(
        (token.start for token in span.after if token.type in ("RP", "COMMA", "STOP", "BAR")), len(span.line.plain)
    )
    return span.find("GRADE") is not None and Span(span.line, span.start, closing).says("left_behind")


def _owners(span: Span, profiles: dict[str, Profile], speaker: Character | None) -> Iterator[Profile]:
    """Whom the words describe: everyone, the troll last named as a subject in the sentence, or the speaker."""
    sentence = span.sentence
    if span.find("AGE") and span.text.endswith("s"):
        named = [profiles[token.meaning] for token in sentence.tokens if token.type == "NAME"]
        yield from named or (profiles.values() if sentence.says("everyone") else ())
        return
    before = [token for token in span.before if token.start >= sentence.start]
    if before and before[0].type == "YOU":
        return
    subject = next((token for place, token in enumerate(before) if _is_subject(token, before[place + 1 :])), None)
    if subject and (speaker is None or subject.meaning == speaker.name or not _amount_between(subject, span)):
        yield profiles[subject.meaning]
    elif speaker:
        yield profiles[speaker.name]


def _is_subject(token: Token, earlier: Sequence[Token]) -> bool:
    return token.type == "NAME" and (not earlier or not earlier[0].is_word or earlier[0].text in ("and", "so", "but"))


def _amount_between(subject: Token, span: Span) -> bool:
    between = Span(span.line, subject.end, span.start)
    return bool(between.claims("taken", "dealt", "level", "miss"))


def _lusus_words(span: Span) -> Iterator[str]:
    """A name or an animal beside the word "lusus"."""
    after = [token for token in span.after[:3] if token.type not in ("LP", "COLON", "COMMA", "DASH")][:1]
    for token in (*span.before[:1], *after):
        named = span.line.source.text[token.start].isupper() or token.start < span.start
        if token.type == "WORD" and named and not span.line.vocabulary.is_common(token.text):
            yield token.text


def _read_sheet(profile: Profile, any_line: ReadLine | None) -> None:
    sheet = profile.character.sheet
    if sheet is None or sheet.abilities is None or any_line is None:
        return
    profile.sheet_kit = []
    for text in sheet.abilities:
        for ability, _ in described(Reader(any_line.vocabulary).line(Line(text))):
            ability.origin = Origin.SHEET
            profile.sheet_kit.append(ability)
            learn(
                profile.kit,
                Ability(ability.kind, ability.tier, ability.trinket, ability.name, Origin.SHEET, ability.words),
            )


def possible_bonuses(profile: Profile, starting_hp: int | None) -> list[int]:
    """Age bonus plus weapon bonus: one figure when both are known, else all that could be, the likeliest first."""
    sheet = profile.character.sheet
    if sheet and "bonus" in sheet.stats:
        return [sheet.stats["bonus"]]
    if profile.age == "kid" and profile.age_is_sure:
        return [0]
    fitting = [age for age, hp in tables.STARTING_HP.items() if starting_hp in (hp, None)] or list(tables.STARTING_HP)
    ages = (
        [profile.age]
        if profile.age and profile.age_is_sure
        else sorted(fitting, key=lambda age: (age != profile.age, age == "kid"))
    )
    sure = [trait.value for trait in profile.weapons if trait.sure]
    guessed = [trait.value for trait in profile.weapons]
    weapons = [sheet.weapon] if sheet and sheet.weapon else sure or [*guessed, *tables.WEAPON_BONUS]
    return list(
        dict.fromkeys(tables.AGE_BONUS[age] + tables.WEAPON_BONUS[weapon] for age in ages for weapon in weapons)
    )
