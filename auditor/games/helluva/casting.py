"""Who fights, and where in a thread each fight begins."""

from collections.abc import Iterator, Mapping, Sequence

from auditor.games.helluva.profile import is_profile
from auditor.games.helluva.throws import Throw, throws
from auditor.reading.claims import ReadPost
from auditor.reading.lines import WORD, plain
from auditor.replay.roster import Roster

Dice = Mapping[ReadPost, list[Throw]]

_LONGEST_NAME = 4  # words
_NAME_LABELS = ("name", "character", "char", "fighter", "oc")


def dice_of(posts: Sequence[ReadPost]) -> dict[ReadPost, list[Throw]]:
    typed = not any(post.post.rolls for post in posts)
    return {post: throws(post, typed=typed) for post in posts}


def _rolls(post: ReadPost, dice: Dice) -> bool:
    return any(throw.is_for_a_round for throw in dice[post])


def fighting_accounts(posts: Sequence[ReadPost], dice: Dice) -> list[str]:
    """Those who roll. Where two have a profile, someone without one who rolls only once is an onlooker."""
    rollers = [post.post.account for post in posts if _rolls(post, dice)]
    writers = {post.post.account for post in posts if not post.post.roll or not post.post.bot}
    introduced = dict.fromkeys(post.post.account for post in posts if is_profile(post))
    certain = [account for account in introduced if account in rollers]
    regulars = [
        one for one in dict.fromkeys(rollers) if one in writers and (len(certain) < 2 or rollers.count(one) > 2)
    ]
    return list(dict.fromkeys([*certain, *regulars]))


def fights(posts: Sequence[ReadPost], dice: Dice) -> Iterator[Sequence[ReadPost]]:
    """A new fight begins where, between two rolls, two players post profiles or someone calls a rematch."""
    start, last_roll = 0, None
    for at, post in enumerate(posts):
        if not _rolls(post, dice):
            continue
        pause = range(at if last_roll is None else last_roll + 1, at + 1)
        introductions = [place for place in pause if _introduces(posts[place])]
        rematches = [place for place in pause if posts[place].says("rematch", in_story=True)]
        is_new = rematches or len({posts[place].post.account for place in introductions}) > 1
        if is_new and last_roll is not None:
            begins = min(introductions or rematches)
            yield posts[start:begins]
            start = begins
        last_roll = at
    yield posts[start:]


def _introduces(post: ReadPost) -> bool:
    return is_profile(post) and bool(post.claims("kind", "height"))


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    dice = dice_of(posts)
    unnamed = []
    for account in dict.fromkeys(one for fight in fights(posts, dice) for one in fighting_accounts(fight, dice)):
        own = [post for post in posts if post.post.account == account]
        names = dict.fromkeys(filter(None, (heading(post) for post in own if _introduces(post))))
        if not names:
            unnamed += [post for post in own if not post.post.bot] or own
        for name in list(names)[:1]:
            roster.add(name, account, own[-1].post.author)
    roster.cast(unnamed, things={word for one in roster.characters for word in plain(one.name).split()})


def heading(post: ReadPost) -> str | None:
    """The name that heads a profile: the few words before its first field, on that line or the one above."""
    first = next(
        at
        for at, line in enumerate(post.lines)
        if line.whole.claims("kind", "height", "trait", "total", "pools", "pool")
    )
    for line in post.lines[max(0, first - 1) : first + 1]:
        words: list[str] = []
        end = None
        for word in WORD.finditer(line.plain):
            if word[0] in _NAME_LABELS and not words:
                continue
            parted = (
                end is not None
                and line.plain[end : word.start()].strip(' "-.') not in ("",)
                or (end is not None and " - " in line.plain[end : word.start()])
            )
            if parted or line.vocabulary.is_common(word[0]) and word[0] not in ("the", "old", "big", "little"):
                break
            words.append(line.source.text[word.start() : word.end()])
            end = word.end()
        is_story = len(line.whole.words) > _LONGEST_NAME and not line.claims
        if 0 < len(words) <= _LONGEST_NAME and not is_story:
            name = " ".join(words)
            return name.title() if name.islower() or name.isupper() else name
    return None
