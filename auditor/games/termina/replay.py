"""Replays a Termina thread: tells a Combat, Spar or Battle, enters the set-ups, and hands each post on."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.termina import arms, battle, combat
from auditor.games.termina.approach import judge_approaches
from auditor.games.termina.attacks import OUTCOMES, Attack, read_post
from auditor.games.termina.belongings import check_sheet
from auditor.games.termina.casting import setups_in
from auditor.games.termina.fatality import judge_hit_rolls
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, of_kind, post_items
from auditor.games.termina.opening import check_setup, check_weapon
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import MEASURE, Warrior
from auditor.reading.claims import ReadPost
from auditor.reading.lines import plain
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.roster import Roster
from auditor.results import Stakes, Verdict
from auditor.site import Site

_POSTS_TO_AMEND = 4


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    posts = [post for post in docket.posts if post.lines]
    if not posts:
        return
    items = {post: post_items(post) for post in posts}
    staff = [post for post in posts if roster.is_staff(post.post)]
    first_attack = next((post for post in staff if _first_throw(items[post])), None)
    opening = [post for post in posts if first_attack is None or post.number <= first_attack.number]
    bout = Bout(docket, posts[0], site.pins)
    fight = Fight(
        bout,
        {},
        spar=_titled(docket, posts[0], "spar")
        or (_is_called_a_spar(opening) and not _titled(docket, posts[0], "to_the_death")),
    )
    siege = _siege(fight, docket, [post for post in opening if post in staff], items)
    if not staff:
        docket.limit("No Overseer has posted here, so no dice were replayed. Name the Overseers with --staff.")
    for post in posts:
        if post in docket.after_gap:
            fight.lose_track()
        _take(fight, siege, roster, post, items[post], overseen=bool(staff))
    _close(fight, siege, staff)


def _first_throw(items: Sequence[Item]) -> Item | None:
    attacks = (event for event in read_post(items) if isinstance(event, Attack))
    return next((attack.throw for attack in attacks if attack.says(*OUTCOMES)), None)


def _titled(docket: Docket, post: ReadPost, cue: str) -> bool:
    return post.lines[0].vocabulary.cue(cue).search(plain(docket.thread.title)) is not None


def _is_called_a_spar(opening: Sequence[ReadPost]) -> bool:
    said = [span for post in opening for span in post.saying("spar", in_story=True)]
    padded = any(post.says("padding", in_story=True) for post in opening)
    return len(said) + padded > 1 and not any(span.sentence.says("refused") for span in said)


def _siege(fight: Fight, docket: Docket, staff: Sequence[ReadPost], items: dict[ReadPost, list[Item]]) -> Siege | None:
    """A Battle has a wall or gate, and shots or an approach before any three dice are thrown."""
    unrolled = [post for post in staff if not _first_throw(items[post])]
    if not unrolled:
        return None
    walled = _titled(docket, staff[0], "siege") or any(post.says("siege", in_story=True) for post in staff)
    advancing = any(of_kind(items[post], "FIRES", "progress", "turns", "ARRIVES", "area") for post in unrolled)
    if not walled or not (advancing or len(unrolled) == len(staff)):
        return None
    title = plain(docket.thread.title)
    elsewhere = staff[0].lines[0].vocabulary.cue("elsewhere").search(title)
    return Siege(fight.bout, fight.warriors, postless=_titled(docket, staff[0], "postless_wall") and not elsewhere)


def _take(
    fight: Fight, siege: Siege | None, roster: Roster, post: ReadPost, items: list[Item], *, overseen: bool
) -> None:
    is_staff = roster.is_staff(post.post)
    if not fight.blows:
        combat.notice_surprise(fight, items, overseer=is_staff)
    entered = _enter(fight, roster, post)
    own = [fight.warriors[one.name] for one in roster.played_by(post.post) if one.name in fight.warriors]
    if is_staff:
        listed = {item.span.line for warrior in entered for item in warrior.setup.items}
        _overseer_post(fight, siege, post, [item for item in items if item.span.line not in listed])
        return
    if not entered or any(item.kind == "hit_roll" for item in items):
        combat.check_own_dice(fight, post, items, fighter=bool(own) and overseen)
    if own and not entered and siege:
        battle.player_post(siege, post, own, items)
    elif len(own) == 1 and not entered:
        combat.player_post(fight, post, own[0], items)


def _overseer_post(fight: Fight, siege: Siege | None, post: ReadPost, items: list[Item]) -> None:
    throw = _first_throw(items)
    if siege:
        # From the first three dice on, the post is a Combat on top of the wall.
        cut = next((at for at, item in enumerate(items) if throw and item.span.line is throw.span.line), len(items))
        shots_before = siege.shots.total()
        battle.overseer_post(siege, post, items[:cut])
        if siege.shots.total() > shots_before:
            fight.declared_winner = None
        items = items[cut:]
        if not fight.blows:
            fight.order_known = False
    combat.overseer_post(fight, post, items)


def _enter(fight: Fight, roster: Roster, post: ReadPost) -> list[Warrior]:
    """Enters the characters whose set-up this is."""
    own = roster.played_by(post.post)
    if all(character.name in fight.warriors for character in own):
        return []
    setups = setups_in(post, own, staff=roster.is_staff(post.post))
    entered = [
        Warrior(one, setup, in_hand=[*setup.arms]) for one, setup in setups.items() if one.name not in fight.warriors
    ]
    for place, warrior in enumerate(entered):
        fight.warriors[warrior.name] = warrior
        twin = next((one for one in entered[:place] if _shares_listing(one, warrior)), None)
        if twin and twin.start is not None:
            warrior.begin(twin.start, next(iter(warrior.setup.arms), None))
            continue
        check_setup(fight.bout, warrior)
        check_weapon(fight.bout, warrior, spar=fight.spar)
        check_sheet(fight.bout.docket, warrior)
    return entered


def _shares_listing(one: Warrior, other: Warrior) -> bool:
    return bool(
        {total.span.excerpt for total in one.setup.totals} & {total.span.excerpt for total in other.setup.totals}
    )


def _close(fight: Fight, siege: Siege | None, staff: Sequence[ReadPost]) -> None:
    bout = fight.bout
    arms.check_overlooked_disarm(fight)
    judge_hit_rolls(fight)
    if siege:
        judge_approaches(siege)
    _honour_amendments(bout.docket, staff)
    if not fight.warriors:
        return
    if staff:
        bout.docket.limit("The Overseer's dice are typed. They are taken on trust, and only what follows is checked.")
    if not (fight.blows or siege):
        bout.docket.limit("No Overseer's dice were found, so only the set-ups were checked.")
    taking_part = [warrior for warrior in fight.warriors.values() if warrior.active or siege or not fight.blows]
    last = {entry.fighter: entry for entry in bout.ledger.entries}
    winners, losers = _siege_result(fight) if siege else _combat_result(fight, taking_part)
    slipped = any(finding.verdict is not Verdict.NOTE for finding in bout.docket.findings)
    stakes = Stakes.UNDECIDED if not winners else Stakes.UNKNOWN if slipped else Stakes.SAME_WINNER
    if siege and not fight.blows:
        bout.ledger.entries.clear()  # an ES plays no part in a Battle
    bout.close_as(
        "battle" if siege else "spar" if fight.spar else "combat",
        [warrior.result(last.get(warrior.name)) for warrior in taking_part],
        [warrior.life for warrior in winners],
        [warrior.life for warrior in losers],
        stakes,
        MEASURE,
    )


def _combat_result(fight: Fight, taking_part: Sequence[Warrior]) -> tuple[list[Warrior], list[Warrior]]:
    return fight.winners, [warrior for warrior in taking_part if fight.winners and warrior not in fight.winners]


def _siege_result(fight: Fight) -> tuple[list[Warrior], list[Warrior]]:
    """Only the Overseer's word wins a Battle. Sides are not known, so the losers are those whom the winner fought."""
    winner = fight.declared_winner
    if winner is None or winner.fate:
        return [], []
    pairs = [{blow.attacker, blow.target} for blow in fight.blows]
    return [winner], [warrior for warrior in fight.warriors.values() if {winner, warrior} in pairs]


def _honour_amendments(docket: Docket, staff: Sequence[ReadPost]) -> None:
    """An Overseer's slip is only a note when that post or their next one announces a correction."""
    amended: dict[str, ReadPost] = {}
    for post, following in zip(staff, [*staff[1:], *staff[-1:]], strict=True):
        for later in (following, post):
            if later.number - post.number <= _POSTS_TO_AMEND and later.says("amended", in_story=True):
                amended[post.post.id] = later
    for at, finding in enumerate(docket.findings):
        if finding.verdict is not Verdict.NOTE and (amends := amended.get(finding.post_id)):
            message = f"{finding.message} Post {amends.number} announces a correction."
            docket.findings[at] = replace(finding, verdict=Verdict.NOTE, message=message, favours=None, gain=None)
