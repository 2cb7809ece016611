"""Fighting an enemy: the dodge table, the damage that it takes, and its HP."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from auditor.games.hivestuck import ambiguities, attacks, health, tables
from auditor.games.hivestuck.attacks import Blows
from auditor.games.hivestuck.enemy import Block, Row
from auditor.games.hivestuck.figures import label_of
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Enemy, Fight, Hit, Mode, Troll, Turn, Wound
from auditor.games.hivestuck.strikes import new_round_strike, strike
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Figure, Stated, hp_gain
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask, Slip
from auditor.results import Fact, Origin, Sum, Verdict

LATE_WINDOW = timedelta(minutes=5)
_UNREAD_EFFECT = "The enemy's table has an effect that was not understood, so the damage was taken as written."


def summon(fight: Fight, block: Block) -> Enemy:
    starts = [*block.starting_hp]
    if block.hp_per_fighter:
        accounts = {troll.profile.character.account for troll in fight.trolls.values()}
        starts += (block.hp_per_fighter * count for count in (len(accounts), len(fight.trolls)))
    starts += [start + change for start in starts for change in block.hp_traits]
    enemy = Enemy(Life(block.name or "The enemy", None), [block], list(dict.fromkeys(starts)))
    if starts:
        enemy.life.begin(starts[0])
    if block.hp_span and starts:
        fight.docket.lock(
            block.post, Fact("the enemy's starting HP", str(starts[0]), "HS-79", block.hp_span.excerpt, False)
        )
    return enemy


def record_table(fight: Fight, block: Block) -> None:
    fight.docket.records[block.post].opening = True
    for line in (line for line in block.heading if line.unread):
        fight.docket.read(block.post, "the enemy's HP or traits", line.whole)
    for face, row in block.rows.items():
        fight.docket.read(block.post, f"dodge row: take {'?' if row.taken is None else row.taken}", row.span)
        if row.taken is not None:
            effect = f"{row.taken}{', double damage' * row.doubles}"
            fact = Fact(
                f"row {face} of the enemy's table", effect, "HS-79", row.span.excerpt, None if row.doubles else False
            )
            fight.docket.lock(block.post, fact)
        if row.taken is None or row.lasting:
            fight.docket.skip(block.post, "This row's effect was not understood.", row.span)


def is_late(enemy: Enemy, post: ReadPost) -> bool:
    opened, now = enemy.block.post.post.posted_at, post.post.posted_at
    return len(enemy.blocks) > 1 and opened is not None and now is not None and now - opened <= LATE_WINDOW


def dodge(fight: Fight, enemy: Enemy, turn: Turn) -> list[Row]:
    """Leaves the dodge row's damage pending on the troll, and returns the rows that it may have read."""
    troll, face = turn.troll, turn.faces[0]
    guard, troll.guard = troll.guard, None
    boosts = [tables.AGILITY_A_EXTRA[tier] for tier in guard.ability.tiers] if guard else []
    stale = guard is not None and fight.mode is Mode.BOSS and guard.round != fight.round - 1
    boosts = boosts if guard and guard.sure and not stale else [0, *boosts]
    top = int((turn.roll.sides if turn.roll else None) or 6)
    tables_in_use = enemy.blocks[:-3:-1] if turn.late else enemy.blocks[-1:]
    faces = [min(face + boost, top) for boost in boosts]
    rows = [block.rows[at] for block in tables_in_use for at in faces if at in block.rows]
    if (
        any(face + boost > top for boost in boosts)
        and fight.bout.readings.pinned.get(ambiguities.DODGE_OVERFLOW.key) != "last-row"
    ):
        rows.append(Row(rows[0].span, 0)) if rows else None
    known = bool(rows) and all(row.taken is not None for row in rows) and not troll.afflicted
    changes = (0, *enemy.blocks[0].taken_traits)
    amounts = (
        tuple(dict.fromkeys(max(0, (row.taken or 0) + change) for row in rows for change in changes)) if known else ()
    )
    bearer = troll.protector if troll.is_lone_kid and troll.protector else troll
    hit = Hit(
        f"dodge roll {faces[0]}",
        amounts,
        [bearer],
        rule="HS-81",
        slips=_table_slips(enemy, turn, faces[0], guard is not None, fight.mode is Mode.BOSS),
    )
    if troll.is_lone_kid and not troll.protector:
        hit.targets, hit.optional = fight.others(troll), True
    for target in hit.targets:
        target.pending.append(hit)
    return rows


def _table_slips(enemy: Enemy, turn: Turn, face: int, boosted: bool, boss: bool) -> tuple[tuple[Slip, int], ...]:
    slips = []
    if len(enemy.blocks) > 1 and (old := enemy.blocks[-2].rows.get(face)) and old.taken is not None:
        slips.append((Slip("HS-91", "The last round's table seems to have been used."), old.taken))
    if boosted and (bare := enemy.block.rows.get(turn.faces[0])) and bare.taken is not None:
        slips.append((Slip("HS-88", "Agility A seems not to have been added to the dodge roll."), bare.taken))
    for ability in turn.abilities(Kind.AGILITY_A, at_least=Strength.NAMED) if not boosted else ():
        slip = Slip(
            "HS-102" if boss else "HS-88", "Agility A seems to have been added to this dodge; it helps the next one."
        )
        rows = (enemy.block.rows.get(min(face + tables.AGILITY_A_EXTRA[tier], 6)) for tier in ability.tiers)
        slips += [(slip, row.taken) for row in rows if row and row.taken is not None][:1]
    return tuple(slips)


def new_round_attack(fight: Fight, enemy: Enemy, turn: Turn, rows: Sequence[Row]) -> Blows:
    troll = turn.troll
    excused = _UNREAD_EFFECT if not rows or troll.afflicted or any(row.lasting for row in rows) else None
    troll.afflicted = any(row.lasting for row in rows)
    usable = rows or [Row(next(iter(enemy.block.rows.values())).span, None)]
    blows = attacks.judge(fight, turn, lambda ask: new_round_strike(ask, fight, turn, usable), excused=excused)
    attacks.describe(fight, turn, blows, enemy.life.name, "New round attack")
    return blows


def further_attack(fight: Fight, enemy: Enemy, turn: Turn) -> Blows:
    """A bonus attack or a half-hour attack, which rolls accuracy as in a duel."""
    excused = _UNREAD_EFFECT if turn.troll.afflicted else None
    blows = attacks.judge(fight, turn, lambda ask: strike(ask, fight, turn, []), excused=excused)
    attacks.describe(fight, turn, blows, enemy.life.name)
    return blows


def wound_enemy(fight: Fight, enemy: Enemy, turn: Turn, blows: Blows, *, new_round: bool) -> None:
    """Takes a post's damage off the enemy."""
    troll = turn.troll

    def ticks(ask: Ask) -> int:
        timing = ask.reading(ambiguities.ONGOING_TICK_BOSS) if enemy.wounds else None
        if not (new_round or (timing == "half-hours" and fight.mode is Mode.BOSS)):
            return 0
        return health.stacked(ask, [wound for wound in enemy.wounds if wound.maker is troll or timing == "everyone"])

    due = tuple(dict.fromkeys(outcome.value for outcome in fight.bout.readings.outcomes(ticks)))
    # A boss's keeper counts only totals that were posted, in time and legally.
    uncounted = fight.mode is Mode.BOSS and (turn.late or turn.void or not turn.figures.claims_damage)
    for amounts, label in (*((blow, f"{troll.name}'s hit") for blow in blows.amounts), (due, "ongoing damage")):
        options = (*amounts, 0) if uncounted or (turn.void and label != "ongoing damage") else amounts
        enemy.possible_hp = list(dict.fromkeys(hp - amount for hp in enemy.possible_hp for amount in options))
        enemy.working = enemy.working.plus(-amounts[0], label, Origin.DICE) if amounts[0] else enemy.working
    enemy.unticked += due[0]
    enemy.excess += sum(blow[0] for blow in blows.amounts) if turn.void else blows.excess
    ability = blows.strike.ability
    if blows.may_wound:
        enemy.wounds.append(Wound(troll, blows.may_wound, doubtful=True))
    elif ability and ability.kind is Kind.OFFENSIVE_B and blows.amounts:
        enemy.wounds.append(Wound(troll, ability))


def tally(fight: Fight, enemy: Enemy, post: ReadPost, stated: Sequence[Stated], teller: Troll | None = None) -> None:
    """Checks a figure for the enemy's HP, and enters the damage since the last one in the ledger."""
    sure = [one for one in stated if one.sure]
    spent = -enemy.working.total
    if not enemy.possible_hp or enemy.life.played is None:
        if sure:
            enemy.life.begin(sure[-1].value + spent)
            enemy.possible_hp = [sure[-1].value]
            fight.docket.skip(
                post, "The enemy's HP was taken as written, because its starting HP is not known.", sure[-1].span
            )
            _enter(fight, enemy, post, _working(enemy, sure[-1].value), sure[-1].value)
        return

    def remaining(ask: Ask) -> Figure:
        working = _working(enemy, ask.doubt("enemy's HP", enemy.possible_hp))
        forgotten = enemy.unticked and ask.slip("HS-87", "The ongoing damage seems to have been left out.")
        return Figure(working.plus(enemy.unticked, "not counted", Origin.RULE) if forgotten else working)

    ruling = fight.bout.weigh(post, "the enemy's HP", remaining, stated, floored=True)
    first = not any(
        entry.fighter == enemy.life.name and entry.claimed is not None for entry in fight.bout.ledger.entries
    )
    if (
        ruling.stated
        and first
        and (ruling.agrees or enemy.blocks[0].hp_per_fighter)
        and ruling.played != enemy.possible_hp[0]
        and len(enemy.possible_hp) > 1
    ):
        # The first figure settles which starting HP the players took.
        enemy.life.start = None
        enemy.life.begin(ruling.played + enemy.dealt + spent)
    if not ruling.agrees:
        verdict = (
            Verdict.QUESTION
            if first and (enemy.blocks[0].hp_per_fighter or enemy.blocks[0].hp_traits)
            else Verdict.ERROR
        )
        once = enemy if ruling.slip else None
        fight.bout.fault(
            post,
            ruling,
            "HS-90",
            "the enemy's HP",
            hp_gain(enemy.life.name, "the trolls", ruling.excess),
            verdict,
            once=once,
        )
    if ruling.stated and teller:
        teller.labels["enemy", label_of(ruling.stated.span)] += ruling.agrees * (1 + (ruling.played > 12))
    if ruling.stated:
        enemy.possible_hp, enemy.unticked = [ruling.played, ruling.expected], 0
    else:
        enemy.possible_hp += (one.value for one in stated if 0 < one.value < enemy.possible_hp[0] + spent)
    if ruling.stated or enemy.working.terms:
        _enter(fight, enemy, post, ruling.value.working, ruling.stated.value if ruling.stated else None)


def _working(enemy: Enemy, after: int) -> Sum:
    before = Sum().plus(after - enemy.working.total, "HP before", Origin.DECLARED)
    return replace(before, terms=before.terms + enemy.working.terms)


def _enter(fight: Fight, enemy: Enemy, post: ReadPost, working: Sum, claimed: int | None) -> None:
    fight.bout.ledger.enter(post, enemy.life, working, enemy.possible_hp[0], claimed, enemy.excess)
    enemy.dealt -= enemy.working.total
    enemy.working, enemy.excess = Sum(), 0
