"""Replays a Termina thread: tells a Combat, Spar or Battle, enters the set-ups, and hands each post on."""

from collections.abc import Sequence

from auditor.games.termina import battle, combat, order, players
from auditor.games.termina.attacks import OUTCOMES, Attack, read_post
from auditor.games.termina.belongings import check_sheet, check_weapon
from auditor.games.termina.casting import setups_in
from auditor.games.termina.ending import close
from auditor.games.termina.fight import Fight
from auditor.games.termina.items import Item, of_kind, post_items
from auditor.games.termina.opening import check_setup
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.roster import Roster
from auditor.site import Site

_ADVANCES = ("FIRES", "progress", "turns", "ARRIVES", "area")


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    posts = [post for post in docket.posts if post.lines]
    if not posts:
        return
    staff = [post for post in posts if roster.is_staff(post.post)]
    first_attack = next((post for post in staff if _first_throw(post_items(post))), None)
    opening = [post for post in posts if first_attack is None or post.number <= first_attack.number]
    spar = docket.title_says("spar") or (_is_called_a_spar(opening) and not docket.title_says("to_the_death"))
    fight = Fight(Bout(docket, posts[0], site.pins), {}, spar)
    siege = _siege(fight, docket, [post for post in opening if post in staff])
    if not staff:
        docket.limit("No Overseer has posted here, so no dice were replayed. Name the Overseers with --staff.")
    for post in posts:
        if post in docket.after_gap:
            fight.lose_track()
        _take(fight, siege, roster, post, post_items(post), overseen=bool(staff))
    close(fight, siege, staff)


def _first_throw(items: Sequence[Item]) -> Item | None:
    attacks = (event for event in read_post(items) if isinstance(event, Attack))
    return next((attack.throw for attack in attacks if attack.says(*OUTCOMES)), None)


def _is_called_a_spar(opening: Sequence[ReadPost]) -> bool:
    said = [span for post in opening for span in post.saying("spar", in_story=True)]
    padded = any(post.says("padding", in_story=True) for post in opening)
    return len(said) + padded > 1 and not any(span.sentence.says("refused") for span in said)


def _siege(fight: Fight, docket: Docket, staff: Sequence[ReadPost]) -> Siege | None:
    """A Battle has a wall or gate, and shots or an approach before any three dice are thrown."""
    unrolled = [post for post in staff if not _first_throw(post_items(post))]
    if not unrolled:
        return None
    walled = docket.title_says("siege") or any(post.says("siege", in_story=True) for post in staff)
    advancing = any(of_kind(post_items(post), *_ADVANCES) for post in unrolled)
    if not walled or not (advancing or len(unrolled) == len(staff)):
        return None
    postless = docket.title_says("postless_wall") and not docket.title_says("elsewhere")
    return Siege(fight.bout, fight.warriors, postless)


def _take(
    fight: Fight, siege: Siege | None, roster: Roster, post: ReadPost, items: list[Item], *, overseen: bool
) -> None:
    is_staff = roster.is_staff(post.post)
    if not fight.blows:
        order.notice_surprise(fight, items, overseer=is_staff)
    entered = _enter(fight, roster, post)
    own = [fight.warriors[one.name] for one in roster.played_by(post.post) if one.name in fight.warriors]
    if is_staff:
        listed = {item.span.line for warrior in entered for item in warrior.setup.items}
        _overseer_post(fight, siege, post, [item for item in items if item.span.line not in listed])
        return
    if not entered or any(item.kind == "hit_roll" for item in items):
        players.check_own_dice(fight, post, items, fighter=bool(own) and overseen)
    if own and not entered and siege:
        battle.player_post(siege, post, own, items)
    elif len(own) == 1 and not entered:
        players.player_post(fight, post, own[0], items)


def _overseer_post(fight: Fight, siege: Siege | None, post: ReadPost, items: list[Item]) -> None:
    if siege:
        throw = _first_throw(items)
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
        check_sheet(fight.docket, warrior)
    return entered


def _shares_listing(one: Warrior, other: Warrior) -> bool:
    return bool(
        {total.span.excerpt for total in one.setup.totals} & {total.span.excerpt for total in other.setup.totals}
    )
