"""The one way through: a thread and a site's settings go in, an audit of that one copy comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from auditor.games import GAMES, game_named
from auditor.reading.bots import credit_rolls
from auditor.reading.claims import ReadPost
from auditor.reading.content import Shelf
from auditor.reading.one_case import typed_in_one_case
from auditor.reading.quotations import own_lines, without_boxes_of
from auditor.reading.reader import Reader
from auditor.reading.tidying import tidied
from auditor.reading.vocabulary import Vocabulary, load_vocabulary
from auditor.replay.detection import detect
from auditor.replay.docket import Docket
from auditor.replay.game import Game
from auditor.replay.roster import Roster
from auditor.results import Aftermath, Audit, Check, PostResult, Skipped, Verdict
from auditor.rules import load_rules
from auditor.site import Site
from auditor.thread import Thread

_MOST_KEPT_OPEN = 4_000_000  # characters, which take about 100 MB once read; a longer thread trades time for memory


def audit_thread(
    thread: Thread,
    rules: str | None = None,
    site: Site | None = None,
    elsewhere: Sequence[Aftermath] = (),
    cast: Mapping[str, str] | None = None,
) -> Audit:
    """Replays the thread by the named game's rules, or by those of the game that it looks like.

    `elsewhere` is what the fights in the site's other threads left behind. `cast` holds the accounts that staff say
    are fighters, each with its character if they named one.
    """
    site = site or Site()
    return as_posted(_replayed(credit_rolls(thread, site.dice_bots), rules, site, elsewhere, cast or {}), thread)


def as_posted(audit: Audit, thread: Thread) -> Audit:
    """Shows a dice bot's posts as the bot wrote them. Findings on them still name the player who asked."""
    pairs = zip(audit.posts, thread.posts, strict=True)
    posts = tuple(result if result.post is post else replace(result, post=post) for result, post in pairs)
    return replace(audit, thread=thread, posts=posts)


def _replayed(
    thread: Thread, rules: str | None, site: Site, elsewhere: Sequence[Aftermath], cast: Mapping[str, str]
) -> Audit:
    name, guessed_from = (rules, None) if rules else detect(thread, GAMES)
    if name is None:
        return _unrecognised(thread)
    game = game_named(name)
    vocabulary = load_vocabulary(game.name, site.labels)
    roster = Roster(thread, site, vocabulary, cast)
    docket = Docket(
        thread, _read(thread, vocabulary, game, roster), load_rules("auditor.replay") | game.rules, vocabulary
    )
    docket.elsewhere = elsewhere
    game.replay(docket, roster, replace(site, pins=tuple(pin for pin in site.pins if pin.game == game.name)))
    docket.doubt_runs_of_errors()
    if thread.transcript:
        docket.limit("This is copied text, which cannot show whether the dice are genuine. They were taken as written.")
    if thread.dates_guessed:
        docket.limit(
            "The copied dates can be read day first or month first. The dates shown are a guess, so a dated sheet or "
            "ruling counts only if it is older either way. An export has exact dates."
        )
    if typed_in_one_case(docket.posts):
        docket.limit(
            "Most posts are typed in all capitals or in none, so names do not stand out. A fighter or an ability may "
            "have been missed, and a slip with it. Compare the fighters and abilities in this report with the posts. "
            "If one is missing, name the fighter at the desk, or add a sheet or a technique to the settings."
        )
    if not docket.encounters:
        docket.limit(f"No {game.title} fight was recognised. If this is another game, name it with --rules.")
    findings = sorted(
        docket.findings, key=lambda found: (list(Verdict).index(found.verdict), docket.number_of[found.post_id])
    )
    return Audit(
        thread,
        game.name,
        game.title,
        guessed_from,
        docket.results(),
        tuple(docket.encounters),
        tuple(findings),
        roster.participants(docket.encounters),
        tuple(docket.readings.values()),
        tuple(docket.unknown_abilities.values()),
        tuple(docket.limits),
        aftermaths=tuple(docket.aftermaths),
    )


def _read(thread: Thread, vocabulary: Vocabulary, game: Game, roster: Roster) -> list[ReadPost]:
    """Names are found in a first reading, so that the second can tell whose figures are whose."""
    characters = sum(len(line.text) for post in thread.posts for line in post.lines)
    shelf = Shelf() if characters > _MOST_KEPT_OPEN else None
    reader = Reader(vocabulary, shelf=shelf)
    numbered = enumerate(zip(thread.posts, own_lines(thread.posts), strict=True), 1)
    unnamed = [reader.post(post, number, tidied(lines)) for number, (post, lines) in numbered]
    game.cast(unnamed, roster)
    roster.cast_the_rest(unnamed)
    reader = Reader(vocabulary, roster.names({word for post in unnamed for word in post.words}), shelf)
    return [reader.again(without_boxes_of(roster.rivals_of(post.post), post)) for post in unnamed]


def _unrecognised(thread: Thread) -> Audit:
    unread = (Skipped("It has dice, but the game is not known."),)
    posts = tuple(
        PostResult(post, number, Check.UNCHECKED, unread) if post.rolls else PostResult(post, number, Check.NO_ACTION)
        for number, post in enumerate(thread.posts, 1)
    )
    limit = f"No game was recognised, so nothing was replayed. Name it with --rules: {', '.join(GAMES)}."
    return Audit(thread, None, None, None, posts, limits=(limit,))
