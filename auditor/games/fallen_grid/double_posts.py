"""One turn that is spread over two posts, or was sent twice."""

from auditor.games.fallen_grid.post_kinds import declares_actions
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.reading.claims import ReadPost

_LOOKED_AHEAD = 4  # posts


def is_preamble(battle: Battle, turn: Turn) -> bool:
    """It declares nothing, and its writer rolls before any other fighter has posted."""
    hp = turn.stats.get("hp")
    if turn.post.post.rolls or declares_actions(turn) or (hp is not None and hp.value <= 0):
        return False
    accounts = {fighter.character.account for fighter in battle.fighters}
    later = (one.post for one in battle.docket.after(turn.post, _LOOKED_AHEAD) if one.post.account in accounts)
    following = next(later, None)
    return following is not None and following.account == turn.post.post.account and bool(following.rolls)


def is_postscript(battle: Battle, turn: Turn) -> bool:
    """Straight after its writer's turn, with no dice, and with nothing in it but stats or talk of the Strikes."""
    if not _just_went(battle, turn) or turn.post.post.rolls or turn.fighter.pending:
        return False
    if any(line.holds("ROLL") for line in turn.post.lines):
        return False
    return all(one.technique == "strike" or not one.name or one.part.slot == "at_will" for one in turn.deeds)


def carry_over(turn: Turn) -> None:
    """The next figures may follow from those that such a post gives."""
    fighter = turn.fighter
    hp = turn.stats.get("hp")
    if hp and hp.value != fighter.life.played:
        fighter.allow_hp([hp.value])
        for attack in fighter.pending:
            attack.optional = True  # the figure may have it in already


def repeats(post: ReadPost, last: ReadPost) -> bool:
    """The same words, as when a forum takes one post twice and rolls its dice afresh."""
    tells_more_than_rolls = any(not line.mechanical for line in post.lines) or any(
        claim.amount.value for claim in post.claims("taken")
    )
    return tells_more_than_rolls and _wording(post) == _wording(last)


def _wording(post: ReadPost) -> list[list[str]]:
    return [[*line.whole.words, *(str(one.value) for one in line.whole.amounts)] for line in post.lines]


def _just_went(battle: Battle, turn: Turn) -> bool:
    taken = battle.turns.taken
    if not taken or taken[-1][0] is not turn.fighter:
        return False
    # An opponent's post that was not read as a turn may still have been one.
    foes = {foe.character.account for foe in turn.foes}
    between = battle.docket.between(taken[-1][1], turn.post)
    return bool(foes) and all(one.post.account not in foes for one in between)
