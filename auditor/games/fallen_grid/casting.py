"""Which accounts fight, and which words cannot be their characters' names."""

from collections.abc import Iterator, Sequence

from auditor.games.fallen_grid.reading.actions import read_actions
from auditor.games.fallen_grid.reading.layout import lay_out
from auditor.games.fallen_grid.reading.stats import read_stats
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.reading.vocabulary import load_vocabulary
from auditor.replay.roster import Roster

_FEWEST_STATS = 4  # to take a post for an introduction
_POSTS_FOR_NAMES = 30
_LONGEST_PET_NAME = 4


def cast(posts: Sequence[ReadPost], roster: Roster) -> None:
    fighters: set[str] = set()
    for post in posts:
        rolls_to_hit = any(roll.sides == 100 for roll in post.post.rolls) and not roster.is_staff(post.post)
        if post.post.account not in fighters and (rolls_to_hit or lists_stats(post)):
            fighters.add(post.post.account)
    # The halves of "Damage Modifier" look like a name; a short word, such as the "Nat" of "nat BP", may be one.
    jargon = {word for word in load_vocabulary("fallen-grid").key_words if len(word) > _LONGEST_PET_NAME}
    roster.cast((post for post in posts if post.post.account in fighters), things={*jargon, *_ability_words(posts)})


def _ability_words(posts: Sequence[ReadPost]) -> Iterator[str]:
    """The words of names such as the one in "Bonus: Tin Wall (+2 DR)", which are no character's."""
    for post in posts[:_POSTS_FOR_NAMES]:
        for line in (line for line in post.mechanics if line.may_say("possession")):
            yield from _heading_of_gear(line)
        for action in read_actions(lay_out(post, introduction=False), {}):
            if action.part.slot and action.name and f": {action.name.casefold()} (" in action.span.text:
                yield from action.key.split()


def _heading_of_gear(line: ReadLine) -> list[str]:
    """As in "Tin Wall (item, once a battle)"."""
    for cue in line.whole.saying("item_or_trait"):
        if cue.follows("LP") and all(token.type == "WORD" for token in cue.before[1:]):
            return Span(line, 0, cue.start).words
    return []


def lists_stats(post: ReadPost) -> bool:
    stats, _ = read_stats(lay_out(post, introduction=True).stat_block, None)
    return "hp" in stats and len(stats) >= _FEWEST_STATS
