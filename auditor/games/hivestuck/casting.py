"""Which accounts play trolls, what those are called, and which troll each post is for."""

import re
from collections import Counter
from collections.abc import Sequence

from auditor.games.hivestuck.enemy import read_block
from auditor.games.hivestuck.kit import described
from auditor.reading.claims import WORD, ReadLine, ReadPost
from auditor.reading.lines import plain
from auditor.reading.names import mentions
from auditor.reading.vocabulary import Term
from auditor.replay.roster import Character, Roster

_LUSUS_NAME = re.compile(r"\w{2,}(?:mom|dad|mum|mama|papa)")
_WORDS_IN_A_FOOTER = 8
_AGE_FOLLOWS_WITHIN = 4  # tokens


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    blocks = [block for post in posts if (block := read_block(post))]
    hosts = {block.post.post.account for block in blocks}
    rolling = {post.post.account for post in posts if post.post.roll or post.claims("header")}
    introduced = {post.post.account for post in posts if _introduces_troll(post) and not roster.is_staff(post.post)}
    fighters = rolling | (introduced - hosts)
    for word in {word for post in posts for word in post.words if _LUSUS_NAME.fullmatch(word)}:
        roster.others[word] = Term("LUSUS", "lusus")
    for word in {word for block in blocks for word in WORD.findall(plain(block.name or ""))}:
        roster.others[word] = Term("ENEMY", "enemy")
    things = _ability_words(posts)
    subjects = {word for post in posts for word in _story_words(post)}
    likely = {
        word
        for post in posts
        for line in post.mechanics
        for word in line.whole.words[:1]
        if word in subjects and _followed_by_age(line, word)
    }
    roster.cast((post for post in posts if post.post.account in fighters), things, likely)
    for account in rolling:
        _cast_further_trolls([post for post in posts if post.post.account == account], roster, things)


def _ability_words(posts: Sequence[ReadPost]) -> set[str]:
    """Words in the names of abilities, but for any that the story also treats as its subject."""
    lines = [line for post in posts for line in post.lines]
    words = {word for line in lines for ability, _ in described(line) for word in ability.words}
    return words - {word for line in lines if not line.mechanical for word in line.whole.words[:2]}


def _introduces_troll(post: ReadPost) -> bool:
    has_hp = any(claim.kind == "hp" or claim.amount.out_of for claim in post.claims())
    traits = {token.type for line in post.mechanics for token in line.tokens} & {"AGE", "GRADE"}
    return len(traits) + has_hp >= 2


def _cast_further_trolls(own: Sequence[ReadPost], roster: Roster, things: set[str]) -> None:
    """One player may bring several trolls. Each is introduced with its age, and leads some post with dice."""
    leads = {word for post in own if post.post.roll for word in _leading_words(post)} & {
        word for post in own for word in _story_words(post)
    }
    for line in (line for post in own for line in post.mechanics):
        for mention in mentions(line.source, line.vocabulary):
            known = roster.names({mention.word})
            if mention.word not in (*known, *things) and mention.word in leads and _followed_by_age(line, mention.word):
                every = (
                    other for post in own for line in post.lines for other in mentions(line.source, line.vocabulary)
                )
                name = max((other.full for other in every if other.word == mention.word), key=len)
                roster.add(
                    name if name[0].isupper() and not name.isupper() else name.title(),
                    own[0].post.account,
                    own[0].post.author,
                )


def _story_words(post: ReadPost) -> set[str]:
    """A name turns up in the story or alone as a heading, and a label does not."""
    lines = (
        line
        for line in post.lines
        if not line.mechanical or len(line.whole.words) > _WORDS_IN_A_FOOTER and not line.whole.find("COLON", "BAR")
    )
    return {word for line in lines for word in line.whole.words}


def _leading_words(post: ReadPost) -> set[str]:
    return {word for line in post.lines for word in line.whole.words[:1]}


def _followed_by_age(line: ReadLine, word: str) -> bool:
    for at, token in enumerate(line.tokens):
        if token.text.removesuffix("'s") == word and (at == 0 or line.source.text[token.start].isupper()):
            following = line.tokens[at + 1 : at + 1 + _AGE_FOLLOWS_WITHIN]
            between = following[: next((n for n, later in enumerate(following) if later.type == "AGE"), 0) + 1]
            return (
                bool(between)
                and between[-1].type == "AGE"
                and not any(t.amount or t.type == "COMMA" and len(between) > 3 for t in between)
            )
    return False


def speaker(post: ReadPost, roster: Roster) -> Character | None:
    """The troll that a post is for. With several on the account: the one whose name heads its lines."""
    own = {character.name: character for character in roster.played_by(post.post)}
    scores: Counter[str] = Counter()
    for line in post.lines:
        named = [token for token in line.tokens if token.type == "NAME" and token.meaning in own]
        for token in named:
            scores[token.meaning] += 1 + 4 * (token is line.tokens[0]) + 2 * (not scores)
        for name in own if not line.tokens else ():
            scores[name] += 3 * plain(name).startswith(tuple(line.whole.words[:1]))
    return own[max(own, key=lambda name: scores[name])] if own else None
