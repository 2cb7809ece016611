"""The end of a thread: the checks that need the whole fight, the Overseer's corrections, and who won."""

from collections.abc import Sequence

from auditor.games.termina import arms
from auditor.games.termina.approach import judge_approaches
from auditor.games.termina.fatality import judge_hit_rolls
from auditor.games.termina.fight import Fight
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import MEASURE, Warrior
from auditor.reading.claims import ReadPost
from auditor.replay.afterthoughts import honour_afterthoughts
from auditor.replay.docket import Docket
from auditor.results import Stakes, Verdict

_POSTS_TO_AMEND = 4


def close(fight: Fight, siege: Siege | None, staff: Sequence[ReadPost]) -> None:
    bout = fight.bout
    arms.check_overlooked_disarm(fight)
    judge_hit_rolls(fight)
    if siege:
        judge_approaches(siege)
    _honour_amendments(bout.docket, staff)
    honour_afterthoughts(bout.docket)
    if fight.stranger:
        reason = f"“{fight.stranger}” may be a fighter whose set-up was not read, and attacks may have been mixed up."
        bout.docket.doubt_errors_in(staff, reason)
    bout.docket.doubt_errors_in(fight.exchanged, "The figures would fit with the two fighters exchanged.")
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
            docket.findings[at] = finding.put_right(f"Post {amends.number} announces a correction.")
