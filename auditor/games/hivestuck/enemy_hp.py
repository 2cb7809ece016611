"""An enemy's HP: where it starts, the damage that it takes, and the figures that posts give for it."""

from collections.abc import Sequence

from auditor.games.hivestuck import ambiguities, doubts
from auditor.games.hivestuck.damage import Blows
from auditor.games.hivestuck.enemy import Block
from auditor.games.hivestuck.events import Wound
from auditor.games.hivestuck.fighters import LIKELY_BY_CHANCE, Enemy, Troll
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.toll import stacked
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Figure, Ruling, Stated, hp_gain
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask
from auditor.results import Fact, Origin, Sum, Verdict

_MOST_POSSIBLE = 500  # figures; past this the enemy's HP could be almost anything


def summon(fight: Fight, block: Block) -> Enemy:
    starts = [*block.starting_hp]
    if block.hp_per_fighter:
        accounts = {troll.account for troll in fight.trolls.values()}
        starts += [block.hp_per_fighter * count for count in (len(accounts), len(fight.trolls)) if count]
    starts += [start + change for start in starts for change in block.hp_traits]
    enemy = Enemy(Life(block.name or "The enemy", None), list(dict.fromkeys(starts)), blocks=[block])
    if starts:
        enemy.life.begin(starts[0])
    if starts and block.hp_span:
        fact = Fact("the enemy's starting HP", str(starts[0]), "HS-79", block.hp_span.excerpt, more_is_better=False)
        fight.docket.lock(block.post, fact)
    return enemy


def take_blows(fight: Fight, enemy: Enemy, turn: Turn, blows: Blows, *, new_round: bool) -> None:
    troll = turn.troll

    def ticks(ask: Ask) -> int:
        timing = ask.reading(ambiguities.ONGOING_TICK_BOSS) if enemy.wounds else None
        half_hours_too = timing == "half-hours" and fight.mode is Mode.BOSS
        if not new_round and not half_hours_too:
            return 0
        return stacked(ask, [wound for wound in enemy.wounds if wound.maker is troll or timing == "everyone"])

    due = tuple(dict.fromkeys(fight.bout.possible(ticks)))
    # A boss's keeper counts only totals that were posted, in time and legally, and those may leave a wound out.
    uncounted = fight.mode is Mode.BOSS and (turn.late or turn.void or not turn.figures.claims_damage)
    for amounts in blows.amounts:
        _deduct(enemy, f"{troll.name}'s hit", amounts, optional=uncounted or turn.void)
    _deduct(enemy, "ongoing damage", due, optional=fight.mode is Mode.BOSS)
    enemy.unticked += due[0]
    enemy.excess += sum(amounts[0] for amounts in blows.amounts) if turn.void else blows.excess
    if wounding := blows.wounding:
        enemy.wounds.append(Wound(troll, wounding, doubtful=blows.unsaid is not None))


def _deduct(enemy: Enemy, label: str, amounts: tuple[int, ...], *, optional: bool) -> None:
    options = (*amounts, 0) if optional else amounts
    after = list(dict.fromkeys(hp - amount for hp in enemy.possible_hp for amount in options))
    enemy.possible_hp = after if len(after) <= _MOST_POSSIBLE else []
    if amounts[0]:
        enemy.working = enemy.working.plus(-amounts[0], label, Origin.DICE)


def tally(fight: Fight, enemy: Enemy, post: ReadPost, stated: Sequence[Stated], teller: Troll | None = None) -> None:
    """Checks a figure for the enemy's HP, and enters the damage since the last one in the ledger."""
    if not enemy.possible_hp or enemy.life.played is None:
        _take_on_trust(fight, enemy, post, stated)
        return
    # A figure under an unknown label still shows which of the possible ones the players are on.
    written = {one.value for one in stated if one.value > LIKELY_BY_CHANCE}
    likeliest = enemy.possible_hp[0]
    enemy.possible_hp.sort(key=lambda hp: hp not in written)
    ruling = fight.bout.weigh(post, "the enemy's HP", lambda ask: _remaining(ask, enemy), stated, floored=True)
    if ruling.stated is None:
        # A figure that was not understood may have been its HP, and the next post may follow from it.
        before = enemy.possible_hp[0] - enemy.working.total
        enemy.possible_hp += [one.value for one in stated if 0 < one.value < before]
        if enemy.working.terms:
            _enter(fight, enemy, post, ruling.value.working, None)
        return
    if not ruling.agrees:
        _report(fight, enemy, post, ruling)
        enemy.excess -= ruling.excess
    elif teller:
        teller.learn_label("enemy", ruling.stated)
    if ruling.agrees and not enemy.has_stated_hp and ruling.played != likeliest:
        # The first figure settles which starting HP the players took.
        enemy.life.start = ruling.played + enemy.dealt - enemy.working.total
    enemy.possible_hp, enemy.unticked = list(dict.fromkeys((ruling.played, ruling.expected))), 0
    _enter(fight, enemy, post, ruling.value.working, ruling.stated.value)


def _take_on_trust(fight: Fight, enemy: Enemy, post: ReadPost, stated: Sequence[Stated]) -> None:
    given = next((one for one in reversed(stated) if one.sure), None)
    if given is None:
        return
    if enemy.life.played is None:
        enemy.life.begin(given.value - enemy.working.total)
    enemy.possible_hp = [given.value]
    fight.docket.skip(post, "The enemy's HP was taken as written, because its HP before is not known.", given.span)
    _enter(fight, enemy, post, _working(enemy, given.value), given.value)


def _remaining(ask: Ask, enemy: Enemy) -> Figure:
    working = _working(enemy, ask.doubt("enemy's HP", enemy.possible_hp))
    if enemy.unticked and ask.slip("HS-87", "The ongoing damage seems to have been left out."):
        working = working.plus(enemy.unticked, "not counted", Origin.RULE)
    return Figure(working)


def _report(fight: Fight, enemy: Enemy, post: ReadPost, ruling: Ruling[Figure]) -> None:
    first = enemy.blocks[0]
    other_headcount = first.hp_per_fighter is not None and ruling.excess % max(1, first.hp_per_fighter) == 0
    start_is_open = not enemy.has_stated_hp and (other_headcount or bool(first.hp_traits))
    verdict = Verdict.QUESTION if start_is_open or doubts.about_enemy_hp(fight, post, ruling) else Verdict.ERROR
    gain = hp_gain(enemy.name, "the trolls", ruling.excess)
    fight.bout.fault(post, ruling, "HS-90", "the enemy's HP", gain, verdict, once=enemy if ruling.slip else None)


def _working(enemy: Enemy, after: int) -> Sum:
    before = Sum().plus(after - enemy.working.total, "HP before", Origin.DECLARED)
    return Sum(before.terms + enemy.working.terms)


def _enter(fight: Fight, enemy: Enemy, post: ReadPost, working: Sum, claimed: int | None) -> None:
    fight.enter(post, enemy, working, claimed, enemy.excess)
    enemy.dealt -= enemy.working.total
    enemy.working, enemy.excess = Sum(), 0
