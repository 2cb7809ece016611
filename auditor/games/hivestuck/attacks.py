"""An attack: whom it is for, whether the post's damage matches its dice, and what it leaves for the target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from auditor.games.hivestuck.figures import label_of
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Mention, Strength
from auditor.games.hivestuck.state import UNSAID, Fight, Hit, Told, Troll, Turn, Use, Wound
from auditor.games.hivestuck.strikes import Strike, strike
from auditor.games.hivestuck.tables import SUPPORTS, Kind
from auditor.reading.claims import Span
from auditor.replay.bout import Ruling, Stated, hp_gain
from auditor.replay.readings import Ask, Slip
from auditor.results import Origin, Verdict

DICE_OF = {"1d6": Kind.OFFENSIVE_A, "4d6": Kind.AGILITY_B}
_AIMING = ("TO", "AT", "HIT", "ATTACK", "MISS", "ARROW")


@dataclass(frozen=True)
class Blows:
    """What an attack is taken to have done."""

    strike: Strike
    amounts: tuple[tuple[int, ...], ...]  # for each blow: as played, then what else it could fairly be
    excess: int
    misleading: dict[int, Told] = field(default_factory=dict)
    may_wound: Ability | None = None  # an offensive B that the post does not name, and that would explain it


def attack_troll(fight: Fight, turn: Turn, *, optional: bool = False) -> None:
    named, candidates = _targets(fight, turn)
    blows = judge(fight, turn, lambda ask: strike(ask, fight, turn, named or candidates))
    ability = blows.strike.ability
    kind, volley = ability.kind if ability else None, object()
    for place, amounts in enumerate(blows.amounts):
        aimed = _split(turn, named, amounts[0], place) if named else candidates
        hit = Hit(f"{turn.troll.name}'s hit", amounts, _shielded(fight, aimed), turn.troll, kind=kind, volley=volley)
        hit.excess = amounts[0] if turn.void else blows.excess * (place == 0)
        hit.optional = optional
        fight.blows += [(turn.post, amount) for amount in amounts[:1]]
        if len(blows.amounts) == 1 and amounts:
            hit.misleading = blows.misleading
            hit.amounts += tuple(blows.misleading)
        if kind is Kind.OFFENSIVE_A:
            die, extra = blows.strike.die_and_tier
            hit.max_hp_losses = {"damage": amounts[0], "die-and-tier": die + extra, "die": die}
        for target in hit.targets:
            target.pending.append(hit)
            if blows.may_wound:
                target.wounds.append(Wound(turn.troll, blows.may_wound, doubtful=True))
            elif ability and kind is Kind.OFFENSIVE_B:
                target.wounds.append(
                    Wound(turn.troll, ability, doubtful=len(hit.targets) > 1 or blows.strike.hits == ())
                )
    for target in named or candidates:
        _spend_guard(turn, target, certain=bool(named) or len(candidates) == 1)
    for target in named or (candidates if len(candidates) == 1 else ()):
        target.foes.add(turn.troll)
        turn.troll.foes.add(target)
    describe(fight, turn, blows, " and ".join(target.name for target in named or candidates[:1]))


def describe(fight: Fight, turn: Turn, blows: Blows, target: str, weapon: str = "Attack") -> None:
    summary = f"{blows.strike.ability or weapon} {'hits' if blows.strike.hits else 'misses'} {target}"
    fight.bout.ledger.act(turn.post, turn.troll.life, summary.strip(), blows.strike.working)


def _spend_guard(turn: Turn, target: Troll, *, certain: bool) -> None:
    if target.guard and turn.dice in ("1d6", "1d4"):
        target.guard = replace(target.guard, outlasted_attack=True)
    elif target.guard:
        target.guard = None if certain else replace(target.guard, sure=False)


def _targets(fight: Fight, turn: Turn) -> tuple[list[Troll], list[Troll]]:
    """Those whom the post names as its target, and otherwise everyone it could be for, the likeliest first."""
    troll = turn.troll
    standing = [other for other in fight.others(troll) if not other.life.down] or fight.others(troll)
    marked, mentioned = [], []
    for line in turn.post.lines:
        for token in line.tokens:
            other = _party(fight, token.type, token.meaning, troll)
            if other and other in standing:
                mentioned.append(other)
                marked += [other] * _is_aimed_at(Span(line, token.start, token.end), turn)
    allies = {other for other in standing if other not in troll.foes and other.foes & troll.foes}
    likely = sorted(
        standing, key=lambda other: (other in allies, other not in mentioned, other not in troll.foes, not other.joined)
    )
    named = list(dict.fromkeys(marked))
    if len(named) > (2 if turn.dice == "4d6" else 1):
        return [], [*named, *(other for other in likely if other not in named)]
    return named, likely


def _is_aimed_at(name: Span, turn: Turn) -> bool:
    """As in "hits Vex", "5 to Vex's lusus" or "Vex takes 5", but not "took 5 from Vex" or "blocks Vex's hit"."""
    before, after = (tokens[0].type if tokens else None for tokens in (name.before, name.after))
    if not name.line.mechanical or before == "FROM" or (name.text.endswith("'s") and after != "LUSUS"):
        return False
    supports = (turn.span(ability) for ability in turn.abilities(*SUPPORTS))
    if any(span and span.line is name.line and span.start <= name.start < span.end for span in supports):
        return False
    if name.clause.find("HEAL") or any(one.span in name.clause.claims() for one in turn.figures.taken):
        return False
    dealing = [*(one.span for one in (*turn.figures.dealt, *turn.figures.either_way)), *turn.figures.misses]
    return before in _AIMING or any(claim in dealing for claim in name.clause.claims())


def _party(fight: Fight, terminal: str, meaning: str, attacker: Troll) -> Troll | None:
    if terminal == "LUSUS":
        kids = [other for other in fight.others(attacker) if other.is_kid and not other.is_lone_kid]
        return kids[0] if len(kids) == 1 and not attacker.is_kid else None
    return fight.trolls.get(meaning) if terminal == "NAME" else None


def _split(turn: Turn, named: list[Troll], amount: int, place: int) -> list[Troll]:
    """Whom one blow of a split attack is for: the troll named beside its damage, or either."""
    if len(named) == 1:
        return list(named)
    for stated in (*turn.figures.dealt, *turn.figures.either_way):
        beside = [troll for troll in named if stated.span.clause.meaning("NAME") == troll.name]
        repeated = sum(other.value == amount for other in (*turn.figures.dealt, *turn.figures.either_way)) > 1
        if stated.value == amount and beside and not repeated:
            return beside
    return named[place:] + named[:place]


def _shielded(fight: Fight, targets: list[Troll]) -> list[Troll]:
    """A hit on a kid with no lusus may be taken by whoever shields it."""
    shields = [
        shield
        for kid in targets
        if kid.is_lone_kid or kid.protector
        for shield in ([kid.protector] if kid.protector else fight.others(kid))
        if not shield.life.down
    ]
    return list(dict.fromkeys([*shields, *targets]))


def judge(fight: Fight, turn: Turn, compute: Callable[[Ask], Strike], *, excused: str | None = None) -> Blows:
    """Compares the post's damage with its dice. `excused` is why a difference would prove nothing."""
    troll, post = turn.troll, turn.post
    _assume_ability(fight, turn)
    stated = _stated_damage(fight, turn, compute)
    ruling = fight.bout.weigh(
        post, "damage dealt", compute, [replace(one, sure=one.sure and not excused) for one in stated]
    )
    fair = [outcome.value for outcome in fight.bout.readings.outcomes(compute)]
    if ruling.stated is None:
        fight.docket.verified(post)
        fight.docket.skip(post, excused or "No damage figure was read, so the damage was worked out from the dice.")
        _record_ability(fight, turn, ruling)
        given = [one.value for one in stated if one.sure]
        totals = tuple(dict.fromkeys([*given, *(one.working.total for one in fair)]))
        whole = len(ruling.value.hits) != 2 or given
        every = (
            Stated(claim.amount.value, claim, sure=False)
            for claim in post.claims()
            if claim.line.mechanical and claim.kind != "hp"
        )
        misleading = _misleading(turn, [*every, *stated], ruling, totals)
        return Blows(
            ruling.value,
            ((totals,) if any(totals) or misleading else ()) if whole else _each_blow(ruling.value, fair),
            0,
            misleading,
        )
    troll.labels["damage", label_of(ruling.stated.span)] += ruling.agrees
    ruling = _against_reported_dice(fight, turn, ruling)
    _record_ability(fight, turn, ruling)
    if ruling.agrees:
        return Blows(
            ruling.value,
            tuple((hit,) for hit in ruling.value.hits),
            0,
            _misleading(
                turn,
                [one for one in stated if one.sure and one.span.start > ruling.stated.span.start],
                ruling,
                [ruling.expected],
            ),
        )
    gain = hp_gain(troll.name, fight.rival(troll), ruling.excess)
    habit = (troll, ruling.excess) if ruling.value.hits and ruling.played and ruling.excess < 0 else None
    unsaid = ruling.slip is not None and ruling.slip.explanation.endswith(UNSAID)
    fight.bout.fault(
        post, ruling, ruling.value.rule, "the damage", gain, Verdict.QUESTION if unsaid else Verdict.ERROR, once=habit
    )
    if fight.bout.correction(post, ruling.expected):
        return Blows(ruling.value, ((ruling.expected, ruling.played),), 0)
    others = [one.value for one in (*stated, *turn.figures.someone_takes) if one.value > 0]
    return Blows(
        ruling.value,
        (tuple(dict.fromkeys((ruling.played, ruling.expected, *others))),),
        ruling.excess,
        may_wound=turn.abilities(Kind.OFFENSIVE_B)[0] if unsaid else None,
    )


def _misleading(turn: Turn, stated: Sequence[Stated], ruling: Ruling[Strike], fair: Sequence[int]) -> dict[int, Told]:
    """Other figures in the post that the target may take for the damage. Following one is no slip of theirs."""
    return {
        one.value: Told(turn.post, one, ruling.value.working)
        for one in stated
        if one.value > 0 and one.value not in fair
    }


def _each_blow(default: Strike, fair: Sequence[Strike]) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(dict.fromkeys((*one.hits, 0, 0)[place] for one in (default, *fair))) for place in range(len(default.hits))
    )


def _assume_ability(fight: Fight, turn: Turn) -> None:
    """One d6 or four can only be for one ability each, even if the troll's player never listed it."""
    kind = DICE_OF.get(turn.dice or "")
    if kind and not turn.abilities(kind):
        ability = Ability(kind, origin=Origin.INFERRED)
        turn.troll.profile.kit.append(ability)
        turn.mentions[ability] = Mention(Strength.ABSENT)


def _stated_damage(fight: Fight, turn: Turn, compute: Callable[[Ask], Strike]) -> list[Stated]:
    figures, troll = turn.figures, turn.troll
    expected = fight.bout.readings.default(compute).value
    # A bare "5 dmg" that is just what the troll took says nothing sure of what it dealt.
    either = [replace(one, sure=False) if one.value in turn.incoming else one for one in figures.either_way]
    stated = [*figures.dealt, *either]
    finished = [one for one in stated if one.sure and one.span.amounts[:1] and one.span.amounts[0].concluded]
    stated = [
        one if not finished or not one.span.amounts or one in finished else replace(one, sure=False) for one in stated
    ]
    sums = [one for one in figures.loose if _works_from_dice(one.span, turn)]
    if not any(one.sure for one in stated):
        stated += [replace(one, sure=True) for one in sums]
    stated += troll.by_habit("damage", (one for one in (*figures.loose, *figures.someone_takes) if one not in sums))
    sure = [one for one in stated if one.sure]
    for one in figures.loose:
        # In "4 dmg, plus 3 from the bite = 7" the figure after the equals sign is the last word.
        follows = any(
            other.span.line is one.span.line and one.span.cell.start <= other.span.start < one.span.start
            for other in sure
        )
        if follows and one.span.before[0].type == "EQUALS" and one.value > max(other.value for other in sure):
            stated = sure = [replace(one, sure=True)]
    if not sure and figures.misses and (turn.dice != "4d6" or not turn.post.says("landing")):
        whole = Stated(0, figures.misses[-1], _plainly_misses(figures.misses[-1]))
        return [whole, *stated] if whole.sure or not expected.hits else stated
    if turn.dice == "4d6" and sure:
        return _volley(turn, stated, expected)
    ticks = sum(
        wound.maker is troll for target in (*fight.trolls.values(), fight.enemy) if target for wound in target.wounds
    )
    ticks += expected.ability is not None and expected.ability.kind is Kind.OFFENSIVE_B
    if fight.enemy:
        ticks = max(ticks, len(fight.enemy.wounds))
    # The attacker may count the ongoing damage in with the hit.
    fair = {outcome.value.working.total for outcome in fight.bout.readings.outcomes(compute)}
    less_ticks = (
        replace(one, value=one.value - extra) for one in sure for extra in range(1, ticks + 1) if one.value not in fair
    )
    return [*(one for one in less_ticks if one.value == expected.working.total), *stated]


def _works_from_dice(span: Span, turn: Turn) -> bool:
    amount = span.amounts[0]
    uses_die = bool(amount.operands) and amount.operands[0] in turn.faces[len(turn.faces) // 2 :]
    about_dodge = (
        span.clause.find("ACCURACY", "TAKES", "TAKEN") is not None or span.sentence.find("ACCURACY") is not None
    )
    return (
        uses_die
        and amount.concluded
        and amount.worked is not None
        and amount.worked >= amount.operands[0]
        and not about_dodge
    )


def _plainly_misses(miss: Span) -> bool:
    subject = miss.before[:1]
    theirs = bool(subject) and (
        subject[0].type == "WORD" and subject[0].text in ("that", "which") or subject[0].text.endswith("'s")
    )
    return (
        not theirs
        and not miss.clause.says("negation")
        and not miss.clause.says("correction")
        and miss.clause.find("YOU") is None
    )


def _volley(turn: Turn, stated: list[Stated], expected: Strike) -> list[Stated]:
    """Agility B's damage may be given blow by blow."""
    sure = [one for one in stated if one.sure]
    whole = sum(one.value for one in sure)
    if totals := [one for one in sure if len(sure) > 2 and one.value * 2 == whole or one.span.find("TOTAL")]:
        return totals
    partial = len(expected.hits) == 2 and all(one.value in expected.hits for one in sure) and not turn.figures.misses
    if partial and (set(expected.hits) <= turn.post.numbers or turn.post.says("landing")):
        return [replace(sure[-1], value=expected.working.total)]
    if len(sure) != 2:
        return stated
    # Two figures are the two blows, or one blow and the total, or one figure said twice.
    together = replace(sure[-1], value=whole)
    smaller, larger = sorted(sure, key=lambda one: one.value)
    return [together, larger] if smaller.value in (larger.value, *expected.hits) else [together]


def _against_reported_dice(fight: Fight, turn: Turn, ruling: Ruling[Strike]) -> Ruling[Strike]:
    """Names the cause when wrong damage comes with dice that are not the post's."""
    for claim in turn.post.claims("rolled", "header"):
        reported = tuple(amount.value for amount in claim.amounts)[2 * (claim.kind == "header") :]
        if (
            claim.line.mechanical
            and len(reported) == len(turn.faces) > 1
            and reported != turn.faces
            and not ruling.agrees
        ):
            said, real = (" and ".join(map(str, faces)) for faces in (reported, turn.faces))
            return replace(ruling, slip=Slip("HS-07", f"The post reports dice of {said}; the forum rolled {real}."))
    return ruling


def _record_ability(fight: Fight, turn: Turn, ruling: Ruling[Strike]) -> None:
    ability = ruling.value.ability
    if ability is None:
        return
    by_dice = ability.kind in DICE_OF.values()
    shown = bool(ruling.value.hits) and ruling.stated is not None
    sure = by_dice or turn.strength(ability) >= (Strength.HINTED if shown else Strength.USED)
    turn.uses.append(Use(ability, turn.span(ability), sure, missed=not ruling.value.hits))


def is_attack_dice(turn: Turn) -> bool:
    return turn.dice in ("2d6", *DICE_OF) or (turn.dice == "1d4" and turn.troll.is_kid and not turn.troll.is_lone_kid)
