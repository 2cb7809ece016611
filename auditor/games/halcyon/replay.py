"""Reads a thread's posts in order, and then replays each pair's battle."""

from auditor.games.halcyon.duels import play_duel
from auditor.games.halcyon.pairing import Pairing
from auditor.games.halcyon.ranks import take_from_sheet
from auditor.games.halcyon.reading.aliases import learn_pronouns
from auditor.games.halcyon.reading.events import Passage
from auditor.games.halcyon.reading.passages import read_passages
from auditor.games.halcyon.rollers import Rolled, is_log, lock_dice
from auditor.games.halcyon.state import Cat, Duel
from auditor.reading.claims import ReadPost
from auditor.replay.afterthoughts import honour_afterthoughts
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.replay.roster import Character, Roster
from auditor.results import Verdict
from auditor.site import Site

Read = dict[ReadPost, list[Passage]]


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    characters = {character.name: character for character in roster.characters}
    read = {post: read_passages(post, list(characters), _own_cat(post, roster)) for post in docket.posts}
    rollers = _rollers(docket, roster, read)
    logs = [post for post in read if post.post.account in rollers]
    if pronouns := learn_pronouns([passage for post in logs for passage in read[post]], list(characters)):
        read |= {post: read_passages(post, list(characters), _own_cat(post, roster), pronouns) for post in logs}
    pairing = _pair(docket, roster, read, rollers)
    for pair, passages in pairing.passages.items():
        if not passages:
            continue
        first, second = (_cat(character, site) for name, character in characters.items() if name in pair)
        duel = Duel(Bout(docket, passages[0].post, site.pins), site, (first, second), among_others=len(characters) > 2)
        play_duel(duel, passages, lambda post: post.post.account in rollers)
    for passage, blow in pairing.unplaced:
        docket.cannot_follow(passage.post, f"It is not clear whom {blow.cat} is fighting.", blow.die.span)
    for passage, blow in pairing.fallen.values():
        message = f"{blow.cat} is rolled for, and has no HP left."
        docket.report(passage.post, Verdict.QUESTION, "HC-25", message, [blow.die.span])
    honour_afterthoughts(docket)
    if docket.encounters:
        docket.limit("Nothing here can show that typed dice were fairly rolled, or that the pairs were well matched.")


def _own_cat(post: ReadPost, roster: Roster) -> str | None:
    own = roster.played_by(post.post)
    return own[0].name if own else None


def _rollers(docket: Docket, roster: Roster, read: Read) -> set[str]:
    """The accounts whose rounds are replayed. If no known staff roll, the sums of whoever does are still checked."""
    staff = {post.post.account for post in read if roster.is_staff(post.post)}
    logs = [post for post, passages in read.items() if is_log(passages)]
    if not logs or any(post.post.account in staff for post in logs):
        return staff
    if staff and roster.played_by(logs[0].post):
        return staff
    docket.limit(
        f"{logs[0].post.author} posts the rolls and is not named as staff, so who may roll was not checked, "
        "and the dice were not compared between copies. Name staff with --staff."
    )
    return staff | {logs[0].post.account, *(post.post.account for post in logs if not roster.played_by(post.post))}


def _pair(docket: Docket, roster: Roster, read: Read, rollers: set[str]) -> Pairing:
    pairing, rolled = Pairing([character.name for character in roster.characters]), Rolled(docket)
    staff_known = any(roster.is_staff(post.post) for post in read)
    for post, passages in read.items():
        if post.post.account in rollers:
            if roster.is_staff(post.post):
                lock_dice(docket, post, passages)
            rolled.note(passages)
            lost = _leaves_round_unread(docket, post, passages)
        else:
            lost = staff_known and rolled.check_player(post, passages)
            passages = [passage.without_play() for passage in passages]
        for passage in passages:
            pairing.add(passage)
        if lost:
            for own in pairing.passages.values():
                own.append(Passage(post, breaks=True))
    return pairing


def _leaves_round_unread(docket: Docket, post: ReadPost, passages: list[Passage]) -> bool:
    """Figures under a round's heading, or beside a roll, with no blow made of them."""
    unread = [one for one in passages if not one.blows and not one.amends and len(one.strays) > 1]
    for passage in unread:
        if passage.number is not None or (post.claims("die", "dealt", "taken") and not post.claims("rank", "ranks")):
            docket.cannot_follow(
                post, "This looks like a round, and its rolls could not be read.", passage.strays[0].span.line.whole
            )
            return True
    return False


def _cat(character: Character, site: Site) -> Cat:
    cat = Cat(Life(character.name, character.author or None), character.sheet)
    take_from_sheet(site, cat)
    return cat
