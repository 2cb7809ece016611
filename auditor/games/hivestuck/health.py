"""A troll's HP: hits, defences, wounds and heals since its last post, against the figure that it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.games.hivestuck import ambiguities, tables
from auditor.games.hivestuck.figures import label_of
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import UNSAID, Fight, Heal, Hit, Mode, Told, Troll, Turn, Use, Wound, spans
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import Span
from auditor.replay.bout import Figure, Ruling, Stated, hp_gain
from auditor.replay.readings import Ask, Outcome, Slip, TooOpenError
from auditor.results import Fact, Origin, Sum, UnknownAbility, Verdict

LUSUS = "lusus"
Defence = Ability | str | None


@dataclass(frozen=True)
class Toll:
    working: Sum
    landed: tuple[Hit | Heal, ...] = ()
    defence: Defence = None
    blocked: Hit | None = None
    saved: int = 0  # by the defence
    owed: int = 0  # wrongly taken, through slips in other posts
    ticks: int = 0
    copied: bool = False  # it follows another player's wrong figure


def toll(ask: Ask, fight: Fight, turn: Turn) -> Toll:
    troll = turn.troll
    working = Sum().plus(ask.doubt("before", troll.possible_hp), "HP before", Origin.DECLARED)
    landed = [event for event in troll.pending if _lands(ask, event, troll)]
    if any(isinstance(event, Heal) for event in landed) and ask.maybe("heal comes last"):
        landed.sort(key=lambda event: isinstance(event, Heal))
    hits = [event for event in landed if isinstance(event, Hit)]
    defence = _defence(ask, turn) if hits else None
    blocked = ask.doubt("hit blocked", hits[::-1]) if defence else None
    saved = owed = 0
    for event in landed:
        if isinstance(event, Heal):
            working = _healed(ask, working, event, troll)
            owed -= event.excess
            continue
        amount = _amount(ask, event)
        working = working.plus(-amount, event.label, Origin.DICE)
        stopped = _stopped(ask, defence, event, amount) if blocked and _covers(ask, blocked, event) else 0
        working = working.plus(stopped, str(defence), Origin.DECLARED)
        saved += stopped
        owed += min(event.excess, amount - stopped) if amount == event.amounts[0] and amount > stopped else 0
    ticks = _ticks(ask, fight, turn, cleared=any(isinstance(event, Heal) for event in landed))
    working = working.plus(-ticks, "ongoing damage", Origin.RULE)
    copied = troll.told is not None and ask.maybe("copied")
    if copied and troll.told:
        working = working.plus(troll.told.stated.value - troll.told.working.total, "as copied", Origin.DECLARED)
    return Toll(working, tuple(landed), defence if saved else None, blocked, saved, owed, ticks, copied)


def _lands(ask: Ask, event: Hit | Heal, troll: Troll) -> bool:
    if troll not in event.targets:
        return False
    if len(event.targets) > 1 or (isinstance(event, Hit) and event.optional):
        return ask.maybe(("lands", event), likely=event.targets[0] is troll)
    return True


def _amount(ask: Ask, hit: Hit) -> int:
    for slip, amount in hit.slips:
        if ask.slip(slip.rule, slip.explanation):
            return amount
    return ask.doubt(("amount", hit), hit.amounts)


def _covers(ask: Ask, blocked: Hit, hit: Hit) -> bool:
    paired = hit.volley is not None and hit.volley is blocked.volley
    return hit is blocked or (paired and ask.reading(ambiguities.DOUBLE_HIT) == "both")


def _defence(ask: Ask, turn: Turn) -> Defence:
    """What may have softened a hit."""
    owned = turn.abilities(*tables.DEFENCES)
    declared = [ability for ability in owned if turn.strength(ability) >= Strength.NAMED]
    hinted = [ability for ability in owned if turn.strength(ability) is Strength.HINTED]
    lusus = _lusus_mention(turn)
    announced = [LUSUS] if lusus and lusus.line.mechanical and lusus.sentence.says("block") else []
    if turn.post.says("block") or any(
        one.span.find("NONE") and not one.span.find("COLON") for one in turn.figures.taken
    ):
        hinted += owned
    defence: Defence = ask.doubt("defence", [*declared, *announced, None, *hinted, *([LUSUS] if lusus else [])])
    for ability in owned if defence is None else ():
        if turn.strength(ability) <= Strength.LISTED and ask.slip("HS-33", f"{ability} {UNSAID}"):
            return ability
    return defence


def _lusus_mention(turn: Turn) -> Span | None:
    if turn.troll.is_kid:
        return None
    for line in sorted(turn.post.lines, key=lambda line: not line.mechanical):
        named = next((Span(line, token.start, token.end) for token in line.tokens if token.type == "LUSUS"), None)
        if named or line.whole.says("lusus") or turn.troll.profile.lusus_words.intersection(line.whole.words):
            return named or line.whole
    return None


def _stopped(ask: Ask, defence: Defence, hit: Hit, amount: int) -> int:
    if hit.kind is Kind.OFFENSIVE_A:
        overridden = defence != LUSUS or ask.reading(ambiguities.LUSUS_BLOCK) == "yes"
        if overridden and not ask.slip("HS-60", "A defence was used against offensive A, which overrides it."):
            return 0
    if isinstance(defence, Ability) and defence.kind is Kind.DEFENSIVE_A:
        return min(amount, tables.DEFENSIVE_A_REDUCTION[ask.unknown(f"the tier of {defence}", defence.tiers)])
    return amount


def _healed(ask: Ask, working: Sum, heal: Heal, troll: Troll) -> Sum:
    amount = ask.doubt(("amount", heal), heal.amounts)
    if heal.stacked and ask.slip("HS-50", "Two heals were both counted; only one does."):
        amount += heal.stacked
    room = max(0, ask.doubt("maximum", troll.max_hp) - working.total) if troll.max_hp else amount
    if amount > room and ask.slip("HS-73", "The heal goes past the maximum HP."):
        room = amount
    return working.plus(min(amount, room), heal.label, Origin.RULE)


def stacked(ask: Ask, wounds: Sequence[Wound]) -> int:
    """How much damage these wounds do in one tick."""
    open_wounds = [
        wound
        for wound in wounds
        if not (wound.blocked and ask.reading(ambiguities.BLOCKED_WOUND) == "prevented")
        and not (wound.doubtful and not ask.maybe(("wounded", wound), likely=True))
    ]
    novices = {wound.ability for wound in open_wounds if wound.ability.tier == 0}
    others = sum(wound.ability.tier != 0 for wound in open_wounds)
    if novices and len(novices) + others > 1 and ask.reading(ambiguities.NOVICE_WOUNDS) == "no":
        return max(1, others + (others > 0 and ask.maybe("a novice wound adds to a stack")))
    return len(novices) + others


def _ticks(ask: Ask, fight: Fight, turn: Turn, *, cleared: bool) -> int:
    troll = turn.troll
    turns_since = sum(taker is not troll for taker, _ in fight.turns.taken[troll.settled_at :])
    if not troll.wounds or not turns_since:
        return 0
    if cleared and not ask.maybe("a tick before the heal"):
        forgot = ask.slip("HS-64", "The wound was still counted after a support ability closed it.")
        return stacked(ask, troll.wounds) if forgot else 0
    if ask.slip("HS-62", "The ongoing damage was left out.") or (turn.roll is None and ask.maybe("ticks later")):
        return 0
    timing = ask.reading(ambiguities.ONGOING_TICK)
    old = stacked(ask, [wound for wound in troll.wounds if not wound.fresh])
    every = stacked(ask, troll.wounds)
    return {"turn-after": old, "reply": every, "every-post": every + old * turns_since}[timing]


def fits(fight: Fight, turn: Turn) -> bool:
    """Whether the post's HP follows from what is pending, without recording anything."""
    stated = {max(0, one.value) for one in (*turn.figures.hp, *turn.figures.loose, *turn.figures.knocked_out)}
    return bool(turn.troll.possible_hp) and bool(stated & {max(0, total) for total in totals(fight, turn)})


def totals(fight: Fight, turn: Turn) -> list[int]:
    """Every HP that the troll could fairly be on after this post; empty when that cannot be told."""
    if not turn.troll.possible_hp or any(not event.amounts for event in turn.troll.pending):
        return []
    try:
        outcomes = list(fight.bout.readings.outcomes(lambda ask: toll(ask, fight, turn)))
    except TooOpenError:
        return []
    return list(dict.fromkeys(outcome.value.working.total for outcome in outcomes))


def settle(fight: Fight, turn: Turn, *, quietly: bool = False) -> None:
    """Takes everything pending off the troll's HP, and checks the figure that the post gives."""
    troll = turn.troll
    stated = troll.by_habit("hp", [*turn.figures.hp, *turn.figures.loose]) + turn.figures.knocked_out
    _infer_start(fight, turn, stated)
    possible = totals(fight, turn)
    if not possible:
        _take_on_trust(fight, turn, stated)
        return
    ruling = fight.bout.weigh(turn.post, "HP", lambda ask: toll(ask, fight, turn), stated, floored=True)
    if ruling.stated is None:
        if (troll.pending or troll.wounds) and not quietly:
            fight.docket.skip(turn.post, "No HP figure was read, so HP was worked out from the dice.")
        ruling, possible = _by_damage_taken(fight, turn, ruling, possible)
        # A figure that was not understood may have been HP, and the next post may follow from it.
        possible += (one.value for one in stated if one.value)
    else:
        troll.labels["hp", label_of(ruling.stated.span)] += ruling.agrees * (1 + (ruling.played > 12))
        possible = [ruling.played, ruling.expected]
        _judge(fight, turn, ruling)
        fight.docket.lock(turn.post, Fact("HP", str(ruling.stated.value), "HS-33", ruling.stated.span.excerpt, True))
    _record_defence(fight, turn, ruling)
    claimed = ruling.stated.value if ruling.stated else None
    fight.bout.ledger.enter(turn.post, troll.life, ruling.value.working, possible[0], claimed, ruling.value.owed)
    troll.possible_hp = list(dict.fromkeys(possible))
    troll.has_stated_hp |= claimed is not None
    _clear(fight, turn, ruling.outcome, verified=claimed is not None)


def _infer_start(fight: Fight, turn: Turn, stated: Sequence[Stated]) -> None:
    """Without an age, the first HP figure tells which of the rulebook's starting figures the troll had."""
    troll = turn.troll
    sure = [one for one in stated if one.sure]
    if troll.has_stated_hp or not sure:
        return
    maxima = [one.value for one in turn.figures.max_hp if one.sure]
    lowered = any(isinstance(event, Hit) and event.max_hp_losses for event in troll.pending)
    if troll.life.start is not None and troll.profile.age_is_sure:
        if maxima and not lowered and maxima[0] not in (*troll.max_hp, tables.LONE_KID_HP):
            _report_start(fight, turn, turn.figures.max_hp[0])
        return
    kept = list(troll.possible_hp)
    for start in (*kept, *([] if lowered else maxima), *sorted(set(tables.STARTING_HP.values()))):
        troll.possible_hp = [start]
        if fits(fight, turn) or (start in maxima and not lowered):
            break
    else:
        troll.possible_hp = kept
        return
    if troll.possible_hp != kept[:1]:
        _restart(troll, troll.possible_hp[0])


def _report_start(fight: Fight, turn: Turn, maximum: Stated) -> None:
    troll = turn.troll
    working = Sum().plus(troll.max_hp[0], troll.profile.age or "age", troll.profile.origin("age"))
    ruling = Ruling(Outcome(Figure(working), {}), maximum, agrees=False)
    verdict = Verdict.ERROR if ruling.excess > 0 else Verdict.QUESTION
    fight.bout.fault(
        turn.post, ruling, "HS-22", "starting HP", hp_gain(troll.name, fight.rival(troll), ruling.excess), verdict
    )
    corrected = troll.life.corrected
    _restart(troll, maximum.value)
    troll.life.corrected = corrected


def _restart(troll: Troll, hp: int) -> None:
    troll.life.start = None
    troll.life.begin(hp)
    troll.possible_hp, troll.max_hp = [hp], [hp]


def _take_on_trust(fight: Fight, turn: Turn, stated: Sequence[Stated]) -> None:
    troll = turn.troll
    given = next((one for one in reversed(stated) if one.sure), None)
    if troll.pending or troll.has_stated_hp:
        reason = "HP was taken as written, because the damage or the HP before it is not known."
        fight.docket.skip(turn.post, reason, given.span if given else None)
    troll.possible_hp = [given.value] if given else []
    if given:
        working = Sum().plus(given.value, "HP as written", Origin.DECLARED)
        fight.bout.ledger.enter(turn.post, troll.life, working, given.value, given.value)
        fight.docket.read(turn.post, "HP", given.span)
        troll.max_hp = [one.value for one in turn.figures.max_hp[:1]] or troll.max_hp
        troll.has_stated_hp = True
    troll.pending.clear()
    troll.settled_at = len(fight.turns.taken)


def _by_damage_taken(
    fight: Fight, turn: Turn, ruling: Ruling[Toll], possible: list[int]
) -> tuple[Ruling[Toll], list[int]]:
    """For a post that gives no HP: checks the damage that it says it took, if it says."""
    troll = turn.troll
    hits = [event for event in troll.pending if isinstance(event, Hit)]
    if len(hits) != 1 or len(troll.pending) != 1 or troll.wounds or not turn.figures.taken:
        return ruling, possible

    def taken(ask: Ask) -> Toll:
        result = toll(ask, fight, turn)
        terms = tuple(replace(term, amount=-term.amount) for term in result.working.terms[1:])
        return replace(result, working=Sum(terms))

    loss = fight.bout.weigh(turn.post, "damage taken", taken, turn.figures.taken)
    if loss.stated is None:
        return ruling, possible
    if not loss.agrees:
        gain = hp_gain(troll.name, fight.rival(troll), -loss.excess)
        fight.bout.fault(turn.post, loss, hits[0].rule, "damage taken", gain)
    after = [before - loss.played for before in troll.possible_hp]
    working = Sum(
        (ruling.value.working.terms[0], *(replace(term, amount=-term.amount) for term in loss.value.working.terms))
    )
    return Ruling(Outcome(replace(loss.value, working=working), loss.outcome.choices)), after


def _judge(fight: Fight, turn: Turn, ruling: Ruling[Toll]) -> None:
    troll, result = turn.troll, ruling.value
    if ruling.agrees and result.copied and troll.told:
        told = Ruling(Outcome(Figure(troll.told.working), {}), troll.told.stated, agrees=False)
        gain = hp_gain(troll.name, fight.rival(troll), told.excess)
        fight.bout.fault(troll.told.post, told, "HS-33", f"{troll.name}'s HP", gain)
    for hit in (event for event in result.landed if isinstance(event, Hit) and ruling.agrees):
        if misled := hit.misleading.get(ruling.outcome.chose(("amount", hit))):
            _blame(fight, misled, hit, troll)
    if ruling.agrees or ruling.stated is None:
        return
    hits = [event for event in result.landed if isinstance(event, Hit)]
    unnamed = _unnamed_defence(turn) if hits and ruling.excess > 0 and not ruling.slip else None
    if unnamed and ruling.played <= troll.possible_hp[0]:
        ability = UnknownAbility(unnamed.excerpt.words.strip(), troll.name, turn.post.post.id, f"{ruling.excess} HP")
        fight.docket.unknown_abilities.setdefault((troll.name, ability.name), ability)
        fight.docket.skip(
            turn.post, f"A defence that was never described is taken to save {ruling.excess} HP.", unnamed
        )
        return
    if not troll.has_stated_hp and not troll.profile.age_is_sure:
        fight.docket.skip(
            turn.post, "HP was taken as written, because the troll's age is not known.", ruling.stated.span
        )
        return
    rule = hits[-1].rule if hits and troll.possible_hp[0] - ruling.played in _said_taken(turn, ruling) else "HS-33"
    if isinstance(result.defence, Ability):
        rule = "HS-65" if result.defence.kind is Kind.DEFENSIVE_A else "HS-66"
    once = troll if ruling.slip and ruling.slip.rule in ("HS-62", "HS-64") else None
    gain = hp_gain(troll.name, fight.rival(troll), ruling.excess)
    # HP that moves for no reason at all suggests something that was not read.
    verdict = Verdict.ERROR if result.landed or troll.wounds or not troll.has_stated_hp else Verdict.QUESTION
    if not ruling.slip and _unfollowed(fight, turn, ruling):
        verdict = Verdict.QUESTION
    if ruling.slip and ruling.slip.explanation.endswith(UNSAID):
        verdict = Verdict.QUESTION
    elif not hits and ruling.excess > 0 and turn.abilities(*tables.DEFENCES, at_least=Strength.NAMED):
        late = Slip(
            "HS-101" if fight.mode is Mode.BOSS else "HS-85" if fight.enemy else "HS-53",
            "A defence seems to be used on an earlier hit.",
        )
        ruling, verdict = replace(ruling, slip=late), Verdict.ERROR
    fight.bout.fault(turn.post, ruling, rule, f"{troll.name}'s HP", gain, verdict, once=once)


def _unfollowed(fight: Fight, turn: Turn, ruling: Ruling[Toll]) -> bool:
    """Whether something since the troll's last HP figure may explain this one: a heal, or a hit taken for another's."""
    troll = turn.troll
    between = fight.bout.since_stated(troll.life, turn.post)
    others = [post for post in between if post is not turn.post]
    unseen_heal = (
        ruling.excess > 0
        and not any(isinstance(event, Heal) for event in troll.pending)
        and any(line.whole.find("HEAL") for post in others for line in post.mechanics if not line.whole.find("TIER"))
    )
    elsewhere = (
        {amount for post, amount in fight.blows if post in between}
        if len(fight.trolls) > 2 and not fight.enemy
        else set()
    )
    mine = {event.amounts[0] for event in troll.pending if len(event.targets) == 1 and event.amounts}
    misaimed = -ruling.excess in elsewhere - mine
    return unseen_heal or misaimed or fight.bout.unread_figure(others, {abs(ruling.excess), ruling.played})


def _blame(fight: Fight, told: Told, hit: Hit, target: Troll) -> None:
    """The target took a figure from the attacker's post that the dice do not give."""
    ruling = Ruling(Outcome(Figure(told.working), {}), told.stated, agrees=False)
    gain = hp_gain(hit.attacker.name if hit.attacker else "", target.name, ruling.excess)
    fight.bout.fault(
        told.post, ruling, "HS-29", "the damage", gain, Verdict.ERROR if told.stated.sure else Verdict.QUESTION
    )
    target.life.corrected = (target.life.corrected or 0) + ruling.excess


def _said_taken(turn: Turn, ruling: Ruling[Toll]) -> set[int]:
    return {one.value for one in turn.figures.taken} or {turn.troll.possible_hp[0] - ruling.played}


def _unnamed_defence(turn: Turn) -> Span | None:
    """Words that claim a defence, from a troll none of whose known defences they name."""
    if turn.abilities(*tables.DEFENCES, at_least=Strength.HINTED) or turn.troll.profile.listed_in:
        return None
    return next((span.clause for span in turn.post.saying("block") if not span.sentence.find("ABILITY", "TIER")), None)


def _record_defence(fight: Fight, turn: Turn, ruling: Ruling[Toll]) -> None:
    troll, defence = turn.troll, ruling.value.defence
    if defence is None or not ruling.agrees:
        return
    if isinstance(defence, Ability):
        turn.uses.append(Use(defence, turn.span(defence)))
    else:
        turn.lusus_blocked = True
        if troll.lusus_blocked:
            message = f"{troll.name}'s lusus takes a second hit in this battle."
            gain = hp_gain(troll.name, None, ruling.value.saved)
            fight.docket.report(turn.post, Verdict.ERROR, "HS-41", message, spans(_lusus_mention(turn)), gain=gain)
            troll.life.corrected = (troll.life.corrected or 0) - ruling.value.saved
        troll.lusus_blocked = True
    turn.saved = ruling.value.saved


def _clear(fight: Fight, turn: Turn, outcome: Outcome[Toll], *, verified: bool) -> None:
    troll, result = turn.troll, outcome.value
    for event in troll.pending:
        if troll in event.targets and len(event.targets) > 1:
            if verified:
                event.targets = (
                    [troll] if event in result.landed else [one for one in event.targets if one is not troll]
                )
            if isinstance(event, Hit):
                event.optional = event.optional or len(event.targets) == 1
    for hit in (event for event in result.landed if isinstance(event, Hit)):
        if hit.attacker and (verified or len(hit.targets) == 1):
            hit.attacker.foes.add(troll)
            troll.foes.add(hit.attacker)
        _lower_maximum(fight, turn, hit)
    for wound in troll.wounds:
        fully = result.blocked is not None and result.saved >= max(result.blocked.amounts, default=0)
        wound.blocked |= (
            wound.fresh and fully and result.blocked is not None and result.blocked.kind is Kind.OFFENSIVE_B
        )
        wound.fresh = False
    if any(isinstance(event, Heal) for event in result.landed):
        later = {
            event.attacker
            for event in troll.pending[_last_heal(troll) :]
            if isinstance(event, Hit) and event.kind is Kind.OFFENSIVE_B
        }
        troll.wounds = [wound for wound in troll.wounds if wound.maker in later]
    if turn.roll or result.ticks:
        troll.settled_at = len(fight.turns.taken)
    troll.pending, troll.told = [], None


def _last_heal(troll: Troll) -> int:
    return max(at for at, event in enumerate(troll.pending) if isinstance(event, Heal))


def _lower_maximum(fight: Fight, turn: Turn, hit: Hit) -> None:
    troll = turn.troll
    if not hit.max_hp_losses or not troll.max_hp:
        return
    pinned = fight.bout.readings.pinned.get(ambiguities.MAX_HP_LOSS.key)
    losses = [hit.max_hp_losses[pinned]] if pinned else [*hit.max_hp_losses.values(), *hit.amounts]
    before, troll.max_hp = (
        troll.max_hp,
        list(dict.fromkeys(maximum - loss for maximum in troll.max_hp for loss in losses)),
    )
    stated = next((one for one in turn.figures.max_hp if one.sure), None)
    if stated and stated.value in troll.max_hp:
        troll.max_hp = [stated.value]
    elif stated and not turn.lusus_blocked and not fight.docket.has_finding(turn.post):
        # Players who keep writing the starting maximum after the slash may still track the lower one.
        working = Sum().plus(before[0], "maximum before", Origin.DECLARED).plus(-losses[0], hit.label, Origin.DICE)
        message = f"{troll.name}'s maximum HP is given as {stated.value}, and offensive A lowers it to {working.total}."
        fight.docket.report(turn.post, Verdict.QUESTION, "HS-59", message, [stated.span], working=working, once=troll)
        troll.max_hp.append(stated.value)
    elif turn.lusus_blocked:
        troll.max_hp += before
