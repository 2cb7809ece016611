"""Decides what kind of move a troll's post is, and plays it."""

from auditor.games.hivestuck import allowances, attacks, faulty, health, order, rounds, support, tables
from auditor.games.hivestuck.figures import FOE
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Enemy, Fight, Hit, Mode, Told, Turn, spans
from auditor.games.hivestuck.tables import Kind
from auditor.replay.docket import Gain
from auditor.results import Origin, Sum, Verdict


def play(fight: Fight, turn: Turn) -> None:
    troll, post = turn.troll, turn.post
    troll.joined = True
    replacement = faulty.next_roll(post, fight.docket.posts)
    if turn.roll and not turn.faces:
        fight.docket.cannot_follow(post, "The dice are there, but their numbers could not be read.")
    elif faulty.is_written_off(fight, turn, replacement):
        faulty.write_off(fight, turn, replacement)
    elif _is_second_wind(fight, turn):
        fight.turns.taken.append((troll, post))
        support.second_wind(fight, turn)
        troll.just_revived = True
    elif turn.roll and not _is_other_roll(turn) or support.support_used(turn) or _attacks_without_dice(fight, turn):
        _act(fight, turn)
    else:
        _reply(fight, turn)
    if troll.life.down and troll.fell_in is None:
        troll.fell_in, troll.wounds = post, []
    _note_others_hp(fight, turn)


def _is_other_roll(turn: Turn) -> bool:
    if turn.figures.claims_attack or support.support_used(turn):
        return False
    return turn.dice not in faulty.USABLE_DICE or turn.post.says("other_roll", in_story=not turn.figures.hp)


def _is_second_wind(fight: Fight, turn: Turn) -> bool:
    if not turn.roll or turn.roll.sides != 4:
        return False
    falls = turn.troll.life.down or min(health.totals(fight, turn), default=1) <= 0
    if turn.post.says("second_wind", in_story=True):
        return falls or not (turn.troll.is_kid or support.support_used(turn))
    return falls and not turn.troll.is_kid and not turn.abilities(Kind.SUPPORT_B, at_least=Strength.HINTED)


def _attacks_without_dice(fight: Fight, turn: Turn) -> bool:
    """Damage in a post without dice, when it is this troll's turn and the post is no comment on an earlier one."""
    just_went = bool(fight.turns.taken) and fight.turns.taken[-1][0] is turn.troll
    has_story = any(not line.mechanical for line in turn.post.lines)
    dealing = any(one.sure and one.value for one in turn.figures.dealt) or (
        turn.figures.claims_damage and not turn.incoming & {one.value for one in turn.figures.either_way}
    )
    following = faulty.next_roll(turn.post, fight.docket.posts)
    commenting = just_went or turn.post.says("correction") or following is not None or fight.mode is Mode.BOSS
    return (
        dealing
        and has_story
        and bool(turn.figures.hp)
        and not commenting
        and not fight.over
        and min(one.value for one in turn.figures.hp) > 0
    )


def _act(fight: Fight, turn: Turn) -> None:
    troll = turn.troll
    fight.docket.records[turn.post].turn = True
    if troll.fell_in is not None and troll.life.down:
        if not turn.figures.claims_damage and not support.support_used(turn):
            fight.docket.records[turn.post].turn = False
            return
        own_round = (
            fight.mode is Mode.MINI_BOSS and fight.turns.taken[-1] == (troll, troll.fell_in) and turn.dice != "2d6"
        )
        turn.void = True
        message = f"{troll.name} fell to 0 HP in post {troll.fell_in.number}, and acts again."
        said = [one.span for one in (*turn.figures.dealt, *turn.figures.either_way)][:1]
        fight.docket.report(
            turn.post,
            Verdict.QUESTION if own_round else Verdict.ERROR,
            "HS-18",
            message,
            said,
            gain=Gain(troll.name),
            once=troll,
        )
    if ability := support.support_used(turn):
        support.doubt_hp_after(turn, ability)
    if turn.typed or (turn.roll is None and not support.support_used(turn)):
        faulty.report_typed(fight, turn, turn.typed)
    if fight.enemy:
        _act_against_enemy(fight, fight.enemy, turn)
    else:
        _act_against_trolls(fight, turn)


def _act_against_trolls(fight: Fight, turn: Turn) -> None:
    troll = turn.troll
    healing, just_dodged = support.support_used(turn), troll.was_guarded
    health.settle(fight, turn)
    order.take_turn(fight, turn)
    troll.settled_at = len(fight.turns.taken)
    if healing:
        support.heal(fight, turn, healing)
    attacking = not healing or (turn.figures.claims_damage and turn.roll is not None)
    if attacking and troll.life.down and not turn.void:
        attacking = turn.figures.claims_damage
        _note_last_blow(fight, turn) if attacking else None
    pending_before = {other: len(other.pending) for other in fight.others(troll)}
    if attacking and _dice_fit(turn):
        attacks.attack_troll(fight, turn, optional=troll.life.down)
    elif attacking:
        _take_damage_as_written(fight, turn)
    support.raise_guard(fight, turn, just_dodged)
    troll.was_guarded = troll.guard is not None
    if not allowances.check_uses(fight, turn) and turn.uses[-1].ability.kind not in (*tables.DEFENCES, Kind.AGILITY_A):
        for other, count in pending_before.items():
            for event in other.pending[count:]:
                event.excess = event.amounts[0] if event.amounts else 0


def _dice_fit(turn: Turn) -> bool:
    troll = turn.troll
    if troll.is_kid and troll.profile.age_is_sure:
        return turn.dice == "1d4" and not troll.is_lone_kid
    return attacks.is_attack_dice(turn) or (
        turn.dice == "1d4" and troll.profile.age is None and not troll.profile.weapons
    )


def _note_last_blow(fight: Fight, turn: Turn) -> None:
    pinned = fight.bout.readings.pinned.get("ko_reply")
    if pinned != "lands":
        message = (
            f"{turn.troll.name} falls to 0 HP and attacks in the same post. The rulebook does not say if that lands."
        )
        verdict = Verdict.ERROR if pinned else Verdict.QUESTION
        fight.docket.report(turn.post, verdict, "HS-18", message, gain=Gain(turn.troll.name))


def _take_damage_as_written(fight: Fight, turn: Turn) -> None:
    """For an attack with no dice or the wrong ones, which play goes on from all the same."""
    troll = turn.troll
    said = tuple(one.value for one in (*turn.figures.dealt, *turn.figures.either_way) if one.sure)
    if troll.is_lone_kid and any(said):
        message = f"{troll.name} is a kid without a lusus, and deals damage."
        fight.docket.report(turn.post, Verdict.ERROR, "HS-38", message, gain=Gain(troll.name))
    elif turn.roll and turn.figures.claims_attack:
        faulty.report_wrong_dice(fight, turn)
    elif turn.roll:
        fight.docket.skip(turn.post, f"It is not clear what the {turn.dice} in this post is for.")
    if fight.enemy:
        fight.enemy.possible_hp = [hp - amount for hp in fight.enemy.possible_hp for amount in (*said, 0)]
    elif any(said):
        hit = Hit(f"{troll.name}'s hit", said, fight.others(troll), troll, excess=said[0], optional=True)
        for target in hit.targets:
            target.pending.append(hit)


def _act_against_enemy(fight: Fight, enemy: Enemy, turn: Turn) -> None:
    troll = turn.troll
    turn.late = fight.mode is Mode.BOSS and rounds.is_late(enemy, turn.post)
    healing, just_dodged = support.support_used(turn), troll.guard is not None
    new_round = _is_new_round_attack(fight, turn)
    blows = None
    if new_round:
        if fight.mode is Mode.MINI_BOSS:
            order.take_turn(fight, turn)
        else:
            _open_boss_turn(fight, turn)
        troll.rounds.append(fight.round)
        rows = rounds.dodge(fight, enemy, turn)
        turn.incoming |= {amount for event in troll.pending for amount in event.amounts} | {
            row.taken or 0 for row in rows
        }
        health.settle(fight, turn)
        blows = rounds.new_round_attack(fight, enemy, turn, rows)
    else:
        health.settle(fight, turn)
        if fight.mode is Mode.BOSS:
            order.take_half_hour(fight, turn)
            fight.turns.taken.append((troll, turn.post))
        if not healing or turn.figures.claims_damage:
            if _dice_fit(turn):
                blows = rounds.further_attack(fight, enemy, turn)
            else:
                _take_damage_as_written(fight, turn)
    if healing:
        support.heal(fight, turn, healing)
    support.raise_guard(fight, turn, just_dodged and new_round)
    turn.void |= (
        not _check_placement(fight, turn, new_round=new_round)
        or not allowances.check_uses(fight, turn)
        and not new_round
    )
    if blows:
        rounds.wound_enemy(fight, enemy, turn, blows, new_round=new_round)
    rounds.tally(fight, enemy, turn.post, troll.by_habit("enemy", turn.figures.enemy_hp or turn.figures.loose), troll)


def _is_new_round_attack(fight: Fight, turn: Turn) -> bool:
    troll, post = turn.troll, turn.post
    if turn.dice not in (("2d4", "2d6") if troll.profile.age in ("kid", None) else ("2d6",)):
        return False
    if turn.dice == "2d6" and troll.is_kid and troll.profile.age_is_sure and fight.mode is Mode.BOSS:
        return False
    if fight.mode is Mode.MINI_BOSS:
        follows_own = bool(fight.turns.taken) and fight.turns.taken[-1][0] is troll
        hint = Strength.HINTED if len(fight.standing) > 1 else Strength.NAMED
        bonus = turn.abilities(Kind.OFFENSIVE_B, at_least=hint) or post.says("bonus_attack")
        took_damage = any(one.value for one in turn.figures.taken)
        return not (bonus and troll.rounds and (follows_own or not took_damage and post.says("bonus_attack")))
    half_hour = any(
        not span.clause.says("negation") and "next" not in span.clause.words for span in post.saying("half_hour")
    )
    if fight.round not in troll.rounds:
        return post.says("new_round") or not half_hour
    return not half_hour and any(
        not span.clause.find("FROM") and not {"after", "since", "next"} & set(span.clause.words)
        for span in post.saying("new_round")
    )


def _open_boss_turn(fight: Fight, turn: Turn) -> None:
    troll = turn.troll
    if fight.round in troll.rounds and not troll.last_was_late:
        turn.void = True
        message = f"{troll.name} makes a second new round attack in this round."
        fight.docket.report(
            turn.post, Verdict.ERROR, "HS-92", message, list(turn.post.saying("new_round"))[:1], gain=Gain(troll.name)
        )
    troll.last_was_late = turn.late and fight.round - 1 not in troll.rounds
    troll.action_times = [turn.post.post.posted_at]
    fight.turns.taken.append((troll, turn.post))


def _check_placement(fight: Fight, turn: Turn, *, new_round: bool) -> bool:
    """Against an enemy, each ability belongs either in the new round attack or outside it."""
    boss = fight.mode is Mode.BOSS
    outside = (Kind.OFFENSIVE_B, *tables.SUPPORTS) if boss else (Kind.OFFENSIVE_B,)
    for use in (use for use in turn.uses if use.sure and not turn.void):
        if new_round and use.ability.kind in outside:
            place = "replace a half-hour action" if boss else "go in a post of its own"
            rule, message = (
                "HS-100" if boss else "HS-84",
                f"{use.ability} is used in the new round attack, and must {place}.",
            )
        elif not new_round and boss and use.ability.kind in tables.SUPPORTS and turn.figures.claims_damage:
            rule, message = "HS-97", f"One half-hour action is used for both an attack and {use.ability}."
        else:
            continue
        fight.docket.report(turn.post, Verdict.ERROR, rule, message, spans(use.span), gain=Gain(turn.troll.name))
        turn.troll.uses.append(use)
        return False
    return True


def _reply(fight: Fight, turn: Turn) -> None:
    """A post that attacks nobody: an introduction, a knockout, a defence or guard alone, or chatter."""
    troll, post = turn.troll, turn.post
    sure = [one for one in turn.figures.hp if one.sure]
    unchanged = any(max(0, one.value) in {max(0, hp) for hp in troll.possible_hp} for one in sure or turn.figures.hp)
    defends = bool(turn.abilities(*tables.DEFENCES, at_least=Strength.NAMED))
    has_story = any(not line.mechanical for line in post.lines)
    answers = bool(troll.pending) and (
        health.fits(fight, turn)
        and (defends or not unchanged)
        or bool(sure)
        and not unchanged
        and has_story
        and not post.says("correction")
    )
    opening = not fight.turns.last(troll) and not troll.has_stated_hp and not troll.pending
    if answers or (sure and opening) or (troll.wounds and health.fits(fight, turn) and not unchanged):
        health.settle(fight, turn)
        if not answers and opening:
            fight.docket.records[post].verified = fight.docket.has_finding(post)
            fight.docket.records[post].opening = True
    elif (
        any(one.span.find("HP") or not one.span.line.aside for one in sure)
        and not unchanged
        and fight.turns.taken
        and not fight.over
    ):
        _restate(fight, turn)
    if fight.turns.taken or turn.abilities(Kind.AGILITY_A, at_least=Strength.USED):
        support.raise_guard(fight, turn, troll.was_guarded or troll.guard is not None) if turn.abilities(
            Kind.AGILITY_A, at_least=Strength.NAMED
        ) or not troll.guard else None
    allowances.check_uses(fight, turn)
    if fight.enemy and fight.turns.taken and post.says("correction"):
        fight.enemy.possible_hp += [one.value for one in turn.figures.enemy_hp]


def _restate(fight: Fight, turn: Turn) -> None:
    """A new HP figure outside a turn. The next turn may follow from it, if it is one that the rules could give."""
    troll = turn.troll
    given = next(one for one in reversed(turn.figures.hp) if one.sure)
    fight.docket.skip(turn.post, "This HP figure is outside a turn, and does not match the ledger.", given.span)
    troll.possible_hp.append(given.value)


def _note_others_hp(fight: Fight, turn: Turn) -> None:
    """Some attackers work out the target's HP for them. A slip there is theirs, not the target's who copies it."""
    for name, figures in turn.figures.others_hp.items():
        others = fight.others(turn.troll)
        other = others[0] if name == FOE and len(others) == 1 else fight.trolls.get(name)
        if other is None or not other.possible_hp or not figures[-1].sure or not turn.post.post.roll:
            continue
        working = Sum().plus(other.possible_hp[0], "HP before", Origin.DECLARED)
        for event in (event for event in other.pending if isinstance(event, Hit) and event.amounts):
            working = working.plus(-event.amounts[0], event.label, Origin.DICE)
        simple = all(isinstance(event, Hit) and len(event.targets) == 1 for event in other.pending) and not other.wounds
        if simple and all(max(0, one.value) not in (max(0, working.total), *other.possible_hp) for one in figures):
            other.told = Told(turn.post, figures[-1], working)
