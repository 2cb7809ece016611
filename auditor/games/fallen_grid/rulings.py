"""A staff member's post in the middle of a battle, which outranks the replay."""

from auditor.games.fallen_grid.state import Battle, Combatant
from auditor.reading.claims import Claim, ReadPost
from auditor.results import Origin, Sum


def honour(battle: Battle, post: ReadPost) -> None:
    """Whatever staff may have changed, the next post of each player may follow it or not."""
    rules = post.says("ruling", in_story=True)
    if rules and battle.turns.taken:
        for fighter in battle.joined:
            fighter.under_ruling = post
    for claim in post.claims("stat", "level"):
        is_hp = claim.meaning("STAT", "REACH") == "hp" or (claim.kind == "level" and not claim.find("STAT"))
        if is_hp and claim.amounts and not claim.amount.signed:
            _allow_hp(battle, post, claim, binding=rules)


def _allow_hp(battle: Battle, post: ReadPost, claim: Claim, *, binding: bool) -> None:
    name = next((token.meaning for token in (*claim.before, *claim.after) if token.type == "NAME"), None)
    named = [fighter for fighter in battle.joined if fighter.name == name]
    for fighter in named or battle.joined:
        fighter.allow_hp([claim.amount.value])
        for attack in fighter.pending:
            attack.optional = True  # the figure may have it in already
    is_level = claim.kind == "level" or claim.amount.out_of is not None
    if binding and named and is_level:
        _set_hp(battle, post, named[0], claim)


def _set_hp(battle: Battle, post: ReadPost, fighter: Combatant, claim: Claim) -> None:
    hp = claim.amount.value
    fighter.possible_hp.sort(key=lambda possible: possible[0] != hp)
    fighter.life.begin(hp)
    battle.docket.read(post, "a staff ruling", claim)
    battle.bout.ledger.enter(post, fighter.life, Sum().plus(hp, "staff ruling", Origin.DECLARED), hp, hp)
