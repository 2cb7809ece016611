"""Replays each fight in a thread: profiles, then totals, then what each round cost."""

from collections.abc import Sequence

from auditor.games.helluva.building import check_modifier, opening_modifiers
from auditor.games.helluva.calls import check_calls
from auditor.games.helluva.casting import credited_dice, fighting_accounts, fights, heading, introduces
from auditor.games.helluva.clocks import check_clocks, leave_aftermaths
from auditor.games.helluva.comparisons import check_comparisons
from auditor.games.helluva.effects import hear_effects
from auditor.games.helluva.ending import check_fighting_on, close
from auditor.games.helluva.health import start_pools
from auditor.games.helluva.modifiers import Modifiers
from auditor.games.helluva.pairing import pair_rolls
from auditor.games.helluva.pools import follow_pools
from auditor.games.helluva.profile import is_profile, read_profile
from auditor.games.helluva.remainder import account_for_the_rest
from auditor.games.helluva.roles import assign_roles
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.terms import Use
from auditor.games.helluva.throws import Dice
from auditor.games.helluva.totals import count_roll
from auditor.games.helluva.verdicts import describe
from auditor.reading.claims import ReadPost
from auditor.reading.nicknames import same_name
from auditor.replay.afterthoughts import honour_afterthoughts
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.replay.roster import Roster
from auditor.site import Site


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    dice = credited_dice(docket.posts)
    for posts in filter(None, fights(docket.posts, dice)):
        accounts = fighting_accounts(posts, dice)
        fighters = {account: _combatant(account, posts, dice, roster) for account in accounts}
        fight = Fight(Bout(docket, posts[0], site.pins), roster, posts, fighters, dice)
        if len(fighters) > 1:
            _play(fight)
        account_for_the_rest(fight)
    honour_afterthoughts(docket)


def _combatant(account: str, posts: Sequence[ReadPost], dice: Dice, roster: Roster) -> Combatant:
    own = [post for post in posts if post.post.account == account]
    first_roll = next(
        post for post in posts if any(one.is_for_a_round and one.account == account for one in dice[post])
    )
    opening = [post for post in own if post.number < first_roll.number and not post.post.roll]
    if not any(map(is_profile, opening)) and first_roll in own:
        opening.append(first_roll)  # on a forum, the profile may share a post with the first roll
    character, profile = roster.played_by(own[0].post)[0], read_profile(opening)
    name = next(filter(None, (heading(post) for post in opening if introduces(post))), None)
    if name is None or any(same_name(name, known) for known in (character.name, *character.nicknames)):
        return Combatant(account, Life(character.name, character.author), profile, character.sheet)
    return Combatant(account, Life(name, character.author), profile, None)  # another of the player's characters


def _play(fight: Fight) -> None:
    pair_rolls(fight)
    fight.casual = _casual(fight)
    books = {account: _introduce(fight, fighter) for account, fighter in fight.fighters.items()}
    rounds = {throw: played for played in fight.rounds for throw in played.throws}
    for post in fight.posts:
        hear_effects(fight, post, books)
        for throw in (throw for throw in fight.throws[post] if throw in rounds):
            count_roll(fight, rounds[throw], throw, books[throw.account])
    for played in fight.rounds:
        check_comparisons(fight, played)
    assign_roles(fight)
    for played in fight.rounds:
        check_fighting_on(fight, played)
        check_calls(fight, played)
        follow_pools(fight, played)
        leader = fight.fighters[played.attacker or played.throws[0].account]
        fight.bout.ledger.act(
            played.closing,
            leader.life,
            f"{'Escape' if played.surely_escape else f'Round {played.number}'}: {describe(fight, played)}",
        )
    close(fight)
    leave_aftermaths(fight)


def _introduce(fight: Fight, fighter: Combatant) -> Modifiers:
    for post in filter(is_profile, fighter.profile.posts):
        fight.docket.records[post].opening = True
    check_modifier(fight, fighter)
    book = opening_modifiers(fight, fighter)
    stated = fighter.profile.figures(Use.TOTAL)[:1]
    start_pools(fight, fighter, list(dict.fromkeys([*stated, *sorted(book.allowed)])))
    check_clocks(fight, fighter)
    _check_turf_war(fight, fighter)
    return book


def _check_turf_war(fight: Fight, fighter: Combatant) -> None:
    kinds = [(post, claim) for post in fighter.profile.posts for claim in post.claims("kind")]
    if fighter.kind != "casual" or not kinds:
        return
    post, claim = kinds[0]
    openings = [one for other in fight.fighters.values() for one in other.profile.posts]
    if fight.docket.title_says("turf_war") or any(fight.affirming(openings, "turf_war")):
        fight.report(post, "HH-23", f"{fighter.name} is Casual, and this seems to be a Turf War.", [claim], sure=False)


def _casual(fight: Fight) -> tuple[bool, ...]:
    kinds = {fighter.kind for fighter in fight.fighters.values()}
    if kinds == {"pvp"}:
        return (False,)
    involved = (post for post in fight.posts if fight.author(post) or fight.is_staff(post))
    unprotected = any(post.says("unprotected", in_story=True) for post in involved)
    return (
        (True,)
        if "casual" in kinds and not unprotected and (len(fight.fighters) == 2 or kinds == {"casual"})
        else (False, True)
    )
