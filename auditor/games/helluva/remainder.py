"""Says of every post that the replay did not judge what it was taken for, so that unchecked never looks clean."""

from auditor.games.helluva.dealings import injury_words
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import MINOR_ROWS, RESPAWN_SIDES
from auditor.games.helluva.throws import Throw
from auditor.reading.claims import ReadPost
from auditor.results import Check

_CUES_OF_A_RESULT = ("unhurt", "hurt", "result", "out")


def account_for_the_rest(fight: Fight) -> None:
    docket = fight.docket
    paired = {throw: played for played in fight.rounds for throw in played.throws}
    for post in fight.posts:
        if not post.post.roll or post.post.bot:
            docket.records[post].roll_labels = [_purpose(throw) for throw in fight.throws[post] if not throw.typed]
        for throw in fight.throws[post]:
            _account_for_roll(fight, throw, paired.get(throw))
            if throw in paired and docket.records[post].check is Check.CHECKED:
                docket.verified(fight.command_for(throw))  # which chose the dice and the modifier
    for played in fight.rounds:
        _account_for_talk(fight, played)
    if not fight.throws_in(fight.posts) and any(post.commands for post in fight.posts):
        docket.limit("There are commands to a dice bot, and no answers from one. Name the bot with --dice-bot.")
    if fight.rounds:
        _state_limits(fight)


def _purpose(throw: Throw) -> str:
    return throw.role or {MINOR_ROWS: "the injury table", RESPAWN_SIDES: "respawning"}.get(throw.roll.sides or 0, "")


def _account_for_roll(fight: Fight, throw: Throw, played: Round | None) -> None:
    docket, post = fight.docket, throw.post
    if throw.made_for:
        docket.limit("Some dice were thrown for a fighter by someone else, whose account of them was not checked.")
    if throw.typed:
        docket.limit("The players typed their dice, so the rolls were taken as written.")
    if played and played.open and not played.faulted:
        docket.skip(post, "What this round cost was not checked, since its rolls or totals are in doubt.")
    elif played is None and throw.is_for_a_round and not docket.records[post].verified:
        if throw.account in fight.fighters and fight.rounds:
            docket.verified(post)
            docket.skip(post, "No roll answers this one.", throw.span)
        elif (
            throw.account in fight.fighters
            or (throw.role and fight.is_staff(post))
            or (post.post.bot and all(one.post.account != throw.account or one.post.roll for one in fight.posts))
        ):
            docket.cannot_follow(
                post, "This roll could not be matched with a fighter and an opposing roll.", throw.span
            )
    elif fight.author(post) and (_purpose(throw) or throw.says("initiative")):
        docket.verified(post)


def _account_for_talk(fight: Fight, played: Round) -> None:
    docket = fight.docket
    injuring = {post for post, _ in injury_words(fight, played, "MINOR", "MAJOR")}
    for post in fight.talk(played.window):
        if docket.records[post].verified or not (post in injuring or _tells_the_result(fight, played, post)):
            continue
        docket.verified(post)
        docket.skip(post, "The round's dice were checked. This account of it has no figure that could be held to them.")


def _tells_the_result(fight: Fight, played: Round, post: ReadPost) -> bool:
    if any(throw.totals & fight.figures([post]) for throw in played.throws):
        return True
    has_figures = post.claims("versus", "gap", "natural", "sum", "pool", "pools", "hp", "split", "left")
    return bool(has_figures) or any(post.says(cue, in_story=True) for cue in _CUES_OF_A_RESULT)


def _state_limits(fight: Fight) -> None:
    limit = fight.docket.limit
    if False in fight.casual:
        limit("The rulebook has no Major Injury table, so Majors were counted and their penalties taken as declared.")
    if len(fight.casual) > 1:
        limit("It is not certain whether a Casual's protection applies, so both Minors and Majors were accepted.")
    if len(fight.fighters) > 2:
        limit("The rulebook has no procedure for group fights, so only the rolls that a post compares were checked.")
    if not all(fighter.sheet for fighter in fight.fighters.values()):
        limit("Without a sheet, a character's type, traits, wins and Territory were taken from their own profile.")
    limit(
        "Earlier Rages and deaths are known only from this thread and the site's threads that were audited before it."
    )
