"""Which accounts play trolls, and what those are called."""

import re
from collections import Counter
from collections.abc import Sequence

from auditor.games.hivestuck.descriptions import described
from auditor.games.hivestuck.enemy import read_block
from auditor.games.hivestuck.figures import label_before
from auditor.games.hivestuck.words import is_noun
from auditor.reading.claims import Claim, ReadLine, ReadPost
from auditor.reading.lines import words_of
from auditor.reading.mentions import mentions
from auditor.reading.vocabulary import Term
from auditor.replay.roster import Roster

_LUSUS_NAME = re.compile(r"\w{2,}(?:mom|dad|mum|mama|papa)")
_WORDS_IN_A_FOOTER = 8
_WORDS_IN_A_REMARK = 4
_WORDS_IN_A_HEADING = 2
_LEAST_TURNS = 2
_AGE_FOLLOWS_WITHIN = 4  # tokens


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    blocks = [block for post in posts if (block := read_block(post))]
    hosts = {block.post.post.account for block in blocks}
    rolling = dict.fromkeys(post.post.account for post in posts if post.post.roll or post.claims("header"))
    introduced = {post.post.account for post in posts if _introduces_troll(post) and not roster.is_staff(post.post)}
    fighters = {*rolling, *(introduced - hosts)}
    for word in {word for post in posts for word in post.words if _LUSUS_NAME.fullmatch(word)}:
        roster.others[word] = Term("LUSUS", "lusus")
    for word in {word for block in blocks for word in words_of(block.name or "")}:
        roster.others[word] = Term("ENEMY", "enemy")
    jargon = (cue for post in posts for cue in (*post.saying("shielding"), *post.saying("mini_boss", in_story=True)))
    things = _ability_words(posts) | {word for cue in jargon for word in cue.words}
    subjects = {word for post in posts for word in _story_words(post)}
    heads = ((line, word) for post in posts for line in post.mechanics for word in line.whole.words[:1])
    likely = {word for line, word in heads if word in subjects and _followed_by_age(line, word)}
    # An apology for wrong dice is talk between players, and names nobody.
    in_character = [post for post in posts if post.post.account in fighters and not _is_apology(post)]
    only_apologise = fighters - {post.post.account for post in in_character}
    roster.cast([*in_character, *(post for post in posts if post.post.account in only_apologise)], things, likely)
    for account in rolling:
        _cast_further_trolls([post for post in posts if post.post.account == account], roster, things)


def _is_apology(post: ReadPost) -> bool:
    return len(post.lines) == 1 and post.says("faulty") and not post.lines[0].whole.find("LP")


def _ability_words(posts: Sequence[ReadPost]) -> set[str]:
    """Words in the names of abilities, but for any that the story also treats as its subject."""
    lines = [line for post in posts for line in post.lines]
    words = {word for line in lines for ability, _ in described(line) for word in ability.words}
    sentences = (line for line in lines if not line.mechanical and len(line.whole.words) > _WORDS_IN_A_REMARK)
    return words - {word for line in sentences for word in line.whole.words[:2]}


def _introduces_troll(post: ReadPost) -> bool:
    """By any two of an age, a weapon and HP."""
    traits = [any(line.holds(trait) for line in post.mechanics) for trait in ("AGE", "GRADE")]
    return all(traits) or (any(traits) and any(map(_gives_hp, post.claims())))


def _cast_further_trolls(own: Sequence[ReadPost], roster: Roster, things: set[str]) -> None:
    """One player may bring several. Each heads a line or the HP in a turn, and has stats or turns of its own."""
    in_turns = [line for post in own if post.post.roll for line in post.lines]
    leading = {word for line in in_turns for word in (*line.whole.words[:1], *_names_over_hp(line, set()))}
    candidates = (leading & {word for post in own for word in _story_words(post)}) - things
    taking_turns = _words_that_take_turns(own, roster)
    for post in own:
        for word in (
            *_introduced_words(post),
            *_listed_words(post, roster),
            *(word for word in taking_turns if word in post.words),
        ):
            if word in candidates and word not in roster.names({word}):
                candidates.remove(word)
                if name := _longest_form(word, own):
                    roster.add(name, post.post.account, post.post.author)


def _words_that_take_turns(own: Sequence[ReadPost], roster: Roster) -> list[str]:
    """Names that head the HP in some turns, just as the account's known troll heads the others'."""
    subjects = {word for post in own for line in post.lines if not line.mechanical for word in line.whole.words[:1]}
    heads = [
        {word for line in post.mechanics for word in _names_over_hp(line, subjects)} for post in own if post.post.roll
    ]
    known = _own_names(set().union(*heads), own[0], roster)
    with_known = {word for words in heads if words & known for word in words}
    without = Counter(word for words in heads if not words & known for word in sorted(words))
    if sum(bool(words & known) for words in heads) < _LEAST_TURNS:
        return []
    return [word for word, count in without.items() if count >= _LEAST_TURNS and word not in with_known]


def _own_names(words: set[str], post: ReadPost, roster: Roster) -> set[str]:
    mine = {character.name for character in roster.played_by(post.post)}
    return {word for word, term in roster.names(words).items() if term.meaning in mine}


def _names_over_hp(line: ReadLine, in_story: set[str]) -> set[str]:
    """What may be a name at the head of a line that gives HP, or just before the figure."""
    figures = [claim for claim in line.claims if _gives_hp(claim)]
    if not figures or line.whole.find("TIER"):
        return set()
    first = next((token for token in line.tokens if token.is_word), None)
    nouns = (token for token in (first, *map(label_before, figures)) if token and is_noun(line, token))
    names = (token for token in nouns if line.caseless or line.has_capital(token.start) or token.text in in_story)
    return {token.text.removesuffix("'s") for token in names}


def _gives_hp(claim: Claim) -> bool:
    return claim.kind == "hp" or bool(claim.amount.out_of)


def _listed_words(post: ReadPost, roster: Roster) -> list[str]:
    """The heads of several lines that each give HP and a weapon, when one of them is the account's known troll."""
    armed = (line for line in post.mechanics if line.whole.find("GRADE") and any(map(_gives_hp, line.claims)))
    heads = [line.whole.words[0] for line in armed]
    return heads if len(heads) > 1 and _own_names(set(heads), post, roster) else []


def _introduced_words(post: ReadPost) -> list[str]:
    """Words just before an age, and headings over a line that gives one."""
    words = []
    for above, line in zip([None, *post.lines], post.lines, strict=False):
        if not line.mechanical or not line.whole.find("AGE"):
            continue
        words += [word for word in line.whole.words if _followed_by_age(line, word)]
        if above and above.source.bold and len(above.whole.words) <= _WORDS_IN_A_HEADING and not above.claims:
            words += above.whole.words[:1]
    return words


def _longest_form(word: str, own: Sequence[ReadPost]) -> str:
    lines = (line for post in own for line in post.lines if word in line.whole.words)
    found = (one for line in lines for one in mentions(line.source, line.vocabulary, line.case))
    forms = (one.full for one in found if one.word == word)
    name = max(forms, key=len, default="")
    return name.title() if name.isupper() or name[:1].islower() else name


def _story_words(post: ReadPost) -> set[str]:
    """A name turns up in the story or alone as a heading, and a label does not."""
    return {word for line in post.lines if _reads_as_story(line) for word in line.whole.words}


def _reads_as_story(line: ReadLine) -> bool:
    is_sentence = len(line.whole.words) > _WORDS_IN_A_FOOTER and not line.whole.find("COLON", "BAR")
    return is_sentence or not line.mechanical


def _followed_by_age(line: ReadLine, word: str) -> bool:
    for at, token in enumerate(line.tokens):
        if token.text.removesuffix("'s") == word and (at == 0 or line.has_capital(token.start)):
            following = [later.type for later in line.tokens[at + 1 : at + 1 + _AGE_FOLLOWS_WITHIN]]
            if "AGE" not in following:
                return False
            between = following[: following.index("AGE")]
            next_in_a_list = "COMMA" in between and len(between) == _AGE_FOLLOWS_WITHIN - 1
            return "AMOUNT" not in between and not next_in_a_list
    return False
