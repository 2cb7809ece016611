"""Who fights, and where in a thread each fight begins."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from auditor.games.helluva.profile import is_profile
from auditor.games.helluva.proxies import credit_by_handle, thrown_for
from auditor.games.helluva.throws import Dice, dice_of
from auditor.reading.claims import ReadPost, Span
from auditor.reading.lines import WORD, plain, words_of
from auditor.replay.roster import Roster

_BREAK = timedelta(hours=20)
_LONGEST_NAME = 4  # words
_LONGEST_HEADING = 6  # words
_FIELDS = ("kind", "height", "trait", "total", "signed", "pools", "pool", "split", "hp")


def credited_dice(posts: Sequence[ReadPost]) -> Dice:
    """The thread's dice. Those thrown for a fighter who never rolls count as that fighter's."""
    dice = dice_of(posts)
    rollers = {post.post.account for post in posts if _rolls(post, dice)}
    names: dict[str, set[str]] = {}
    handles: dict[str, set[str]] = {}
    for post in posts:
        if post.post.account not in rollers and introduces(post):
            names[post.post.account] = set(words_of(heading(post) or ""))
        for throw in dice[post] if names else ():
            throw.made_for = thrown_for(throw, names)
        if post.post.account not in rollers:
            handles.setdefault(post.post.account, set(words_of(post.post.author.replace("_", " "))[:1]))
    if len(rollers) == 1 and not names:
        credit_by_handle([throw for post in posts for throw in dice[post] if throw.is_for_a_round], handles)
    return dice


def _accounts_rolling(posts: Sequence[ReadPost], dice: Dice) -> list[str]:
    """Once for each post."""
    return [
        one for post in posts for one in dict.fromkeys(throw.account for throw in dice[post] if throw.is_for_a_round)
    ]


def _rolls(post: ReadPost, dice: Dice) -> bool:
    return any(throw.is_for_a_round for throw in dice[post])


def fighting_accounts(posts: Sequence[ReadPost], dice: Dice) -> list[str]:
    """Those who roll. Where two have a profile, someone without one who rolls only once is an onlooker."""
    rollers = _accounts_rolling(posts, dice)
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
        introductions = [place for place in pause if introduces(posts[place])]
        rematches = [place for place in pause if posts[place].says("rematch", in_story=True)]
        if last_roll is not None and (
            rematches or _open_a_fight([posts[place] for place in introductions], posts[last_roll])
        ):
            begins = min(introductions or rematches)
            yield posts[start:begins]
            start = begins
        last_roll = at
    yield posts[start:]


def _open_a_fight(profiles: Sequence[ReadPost], last_roll: ReadPost) -> bool:
    """Some players repeat their type and pools under every post, but hardly their height."""
    if len({post.post.account for post in profiles}) < 2:
        return False
    before, after = last_roll.post.posted_at, profiles[0].post.posted_at
    long_after = before is not None and after is not None and after - before >= _BREAK
    return long_after or any(post.claims("height") for post in profiles)


def introduces(post: ReadPost) -> bool:
    return is_profile(post) and bool(post.claims("kind", "height"))


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    dice = credited_dice(posts)
    unnamed = []
    for account in dict.fromkeys(one for fight in fights(posts, dice) for one in fighting_accounts(fight, dice)):
        own = [post for post in posts if post.post.account == account]
        names = dict.fromkeys(filter(None, (heading(post) for post in own if introduces(post))))
        if not names:
            unnamed += [post for post in own if not post.post.bot] or own
        for name in list(names)[:1]:
            roster.add(name, account, own[-1].post.author)
    taken = {word for one in roster.characters for word in plain(one.name).split()}
    listed = {word for post in posts if unnamed and roster.is_staff(post.post) for word in _listed(post)}
    roster.cast(unnamed, things=taken.union(_roll_labels(unnamed, dice)), likely=listed)


def _listed(post: ReadPost) -> Iterator[str]:
    """The names in staff's list of fighters, as in "Ada: PvP, Min 8, Maj 2"."""
    for line in post.lines:
        for field in line.whole.claims("kind", "pools")[:1]:
            yield from (word for run in _runs(Span(line, 0, field.start))[:1] for word in words_of(run))


def _roll_labels(posts: Sequence[ReadPost], dice: Dice) -> Iterator[str]:
    """Words such as "def" and "atk", which may open as many sentences as a name does."""
    for line in (span.line for post in posts for throw in dice[post] for span in throw.spans):
        yield from (span.text for cue in ("attack", "defence") for span in line.whole.saying(cue))


def heading(post: ReadPost) -> str | None:
    """The name that heads a profile: the few words before its first field, on that line or the one above."""
    fields = [(at, claim) for at, line in enumerate(post.lines) for claim in line.whole.claims(*_FIELDS)]
    at, field = next(((at, claim) for at, claim in fields if claim.line.mechanical), fields[0])  # "Seven feet of fury"
    short = (line.whole for line in post.lines[:at] if len(line.whole.words) <= _LONGEST_HEADING)
    above = [span for span in short if not span.find("ROLL")]  # the words beside a roll are its label
    lead = Span(field.line, 0, field.start)
    labelled = [line.whole for line in post.lines if line.whole.words[:1] == ["name"]]
    for span in (*labelled, *above[:1], lead):
        runs = [run for run in _runs(span) if len(run.split()) <= _LONGEST_NAME]
        if runs:
            name = next((run for run in runs if run[0].isupper()), runs[-1])
            return name.title() if name.islower() or name.isupper() else name
    return None


def _runs(span: Span) -> list[str]:
    """Stretches of uncommon words that only a space parts."""
    line = span.line
    runs: list[list[str]] = []
    end = None
    for word in WORD.finditer(line.plain, span.start, span.end):
        if line.vocabulary.is_common(word[0]) or line.is_cue(word[0], "field_label"):
            end = None
            continue
        text = line.source.text[word.start() : word.end()]
        gap = None if end is None else line.plain[end : word.start()].replace('"', "")
        # In "Prue swings" the capitals end with the name.
        if gap not in (" ", "-", ". ") or (gap == " " and runs[-1][0].istitle() and text.islower()):
            runs.append([])
        runs[-1].append(text)
        end = word.end()
    return [" ".join(run) for run in runs]
