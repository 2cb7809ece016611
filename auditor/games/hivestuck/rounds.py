"""An enemy's dodge table: what a new round attack takes from it, and deals back."""

from collections.abc import Iterator, Sequence

from auditor.games.hivestuck import ambiguities, damage, tables
from auditor.games.hivestuck.damage import Blows
from auditor.games.hivestuck.enemy import Block, Row
from auditor.games.hivestuck.events import Guard, Hit
from auditor.games.hivestuck.fighters import Enemy
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.strikes import new_round_strike, strike
from auditor.games.hivestuck.tables import Kind
from auditor.replay.readings import Slip
from auditor.results import Fact

_UNREAD_EFFECT = "The enemy's table has an effect that was not understood, so the damage was taken as written."


def record_table(fight: Fight, block: Block) -> None:
    docket, post = fight.docket, block.post
    docket.records[post].opening = True
    for line in (line for line in block.heading if line.unread):
        docket.read(post, "the enemy's HP or traits", line.whole)
    for face, row in block.rows.items():
        docket.read(post, f"dodge row: take {'?' if row.taken is None else row.taken}", row.span)
        if row.taken is not None:
            effect, more_is_better = (f"{row.taken}, double damage", None) if row.doubles else (str(row.taken), False)
            docket.lock(
                post, Fact(f"row {face} of the enemy's table", effect, "HS-79", row.span.excerpt, more_is_better)
            )
        if row.taken is None or row.lasting:
            docket.skip(post, "This row's effect was not understood.", row.span)


def dodge(fight: Fight, enemy: Enemy, turn: Turn) -> list[Row]:
    """Leaves the dodge row's damage pending on the troll, and returns the rows that it may have read."""
    troll = turn.troll
    guard, troll.guard = troll.guard or _guard_in_sum(turn), None
    top = 4 if turn.dice == "2d4" else 6
    raised = [turn.faces[0] + boost for boost in _boosts(fight, guard)]
    faces = [min(face, top) for face in raised]
    for_round_before = turn.late and fight.round - 1 not in troll.rounds
    blocks = enemy.blocks[:-3:-1] if for_round_before else [enemy.block]
    rows = [block.rows[face] for block in blocks for face in faces if face in block.rows]
    if rows and max(raised) > top:
        rows = _with_overflow(fight, rows, certain=min(raised) > top)
    slips = tuple(_table_slips(fight, enemy, turn, faces[0], boosted=guard is not None))
    hit = Hit(f"dodge roll {faces[0]}", _amounts(enemy, turn, rows), [troll], rule="HS-81", slips=slips)
    if troll.is_lone_kid and troll.protector:
        hit.label, hit.targets, hit.shield = f"{troll.name}'s {hit.label}", [troll.protector], troll.protector
    elif troll.is_lone_kid:
        hit.targets, hit.optional = fight.others(troll), True
    for target in hit.targets:
        target.pending.append(hit)
    return rows


def _guard_in_sum(turn: Turn) -> Guard | None:
    """A sum such as "dodge 3 + 2" shows an agility A whose declaration was not read."""
    sums = {amount.operands[:2] for claim in turn.post.claims("rolled") for amount in claim.amounts}
    for ability in turn.abilities(Kind.AGILITY_A):
        declared_now = turn.strength(ability) >= Strength.NAMED
        if not declared_now and any((turn.faces[0], tables.AGILITY_A_EXTRA[tier]) in sums for tier in ability.tiers):
            return Guard(ability, sure=False)
    return None


def _boosts(fight: Fight, guard: Guard | None) -> list[int]:
    if guard is None:
        return [0]
    boosts = [tables.AGILITY_A_EXTRA[tier] for tier in guard.ability.tiers]
    stale = fight.mode is Mode.BOSS and guard.round != fight.round - 1
    return boosts if guard.sure and not stale else [0, *boosts]


def _with_overflow(fight: Fight, rows: list[Row], *, certain: bool) -> list[Row]:
    pinned, unhurt = fight.bout.pinned(ambiguities.DODGE_OVERFLOW), Row(rows[0].span, 0)
    if pinned == "last-row":
        return rows
    return [unhurt] if pinned and certain else [*rows, unhurt]


def _amounts(enemy: Enemy, turn: Turn, rows: Sequence[Row]) -> tuple[int, ...]:
    """What the rows may cost; empty when one was not understood."""
    taken = [row.taken for row in rows if row.taken is not None]
    if len(taken) < len(rows) or turn.troll.afflicted:
        return ()
    changes = (0, *enemy.blocks[0].taken_traits)
    return tuple(dict.fromkeys(max(0, amount + change) for amount in taken for change in changes))


def _table_slips(fight: Fight, enemy: Enemy, turn: Turn, face: int, *, boosted: bool) -> Iterator[tuple[Slip, int]]:
    """The other rows that a player may read by mistake."""
    tried = [
        (Slip("HS-91", "The last round's table seems to have been used."), old, face) for old in enemy.blocks[-2:-1]
    ]
    if boosted:
        tried.append(
            (Slip("HS-88", "Agility A seems not to have been added to the dodge roll."), enemy.block, turn.faces[0])
        )
    else:
        rule = "HS-102" if fight.mode is Mode.BOSS else "HS-88"
        early = Slip(rule, "Agility A seems to have been added to this dodge; it helps the next one.")
        for ability in turn.abilities(Kind.AGILITY_A, at_least=Strength.NAMED):
            tried.append((early, enemy.block, min(face + tables.AGILITY_A_EXTRA[min(ability.tiers)], 6)))
    for slip, block, at in tried:
        if (row := block.rows.get(at)) and row.taken is not None:
            yield slip, row.taken


def new_round_attack(fight: Fight, enemy: Enemy, turn: Turn, rows: Sequence[Row]) -> Blows:
    troll = turn.troll
    was_afflicted, troll.afflicted = troll.afflicted, any(row.lasting for row in rows)
    excused = _UNREAD_EFFECT if was_afflicted or troll.afflicted or not rows else None
    usable = rows or [Row(next(iter(enemy.block.rows.values())).span, None)]
    blows = damage.judge(fight, turn, lambda ask: new_round_strike(ask, fight, turn, usable), excused=excused)
    damage.describe(fight, turn, blows, enemy.name, "New round attack")
    return blows


def further_attack(fight: Fight, enemy: Enemy, turn: Turn) -> Blows:
    """A bonus attack or a half-hour attack, which rolls accuracy as in a duel."""
    excused = _UNREAD_EFFECT if turn.troll.afflicted else None
    blows = damage.judge(fight, turn, lambda ask: strike(ask, fight, turn, []), excused=excused)
    damage.describe(fight, turn, blows, enemy.name)
    return blows
