"""Support abilities, agility A and second wind: the moves that deal no damage."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from auditor.games.hivestuck import ambiguities, health, tables
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Mention, Strength
from auditor.games.hivestuck.state import Fight, Guard, Heal, Hit, Mode, Troll, Turn, Use, spans
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import Claim, Span
from auditor.replay.bout import Figure, hp_gain
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict


def support_used(turn: Turn) -> Ability | None:
    """The support ability that the post uses, if any. Being healed is not using one."""
    heals = [
        Span(line, token.start, token.end)
        for line in turn.post.mechanics
        for token in line.tokens
        if token.type == "HEAL"
    ]
    healing = any(_heals_another(span, turn) for span in heals)
    if turn.dice == "1d4":
        owned = turn.abilities(Kind.SUPPORT_B)
        if owned and (turn.strength(owned[0]) >= Strength.HINTED or healing or not turn.troll.is_kid):
            return owned[0]
    for ability in turn.abilities(Kind.SUPPORT_A, at_least=Strength.NAMED):
        mention = turn.span(ability)
        aimed = mention is not None and any(
            token.type == "NAME" and token.meaning != turn.troll.name for token in mention.tokens
        )
        if (
            turn.strength(ability) is Strength.USED
            or healing
            or aimed
            or (turn.figures.heals and not turn.figures.claims_attack)
        ):
            return ability
    if not healing or turn.dice not in (None, "1d4"):
        return None
    kind = Kind.SUPPORT_B if turn.dice else Kind.SUPPORT_A
    if not turn.abilities(kind) and (turn.dice or not turn.troll.profile.kit and turn.figures.heals):
        turn.troll.profile.kit.append(Ability(kind, origin=Origin.INFERRED))
        turn.mentions[turn.troll.profile.kit[-1]] = Mention(Strength.ABSENT)
    return next(iter(turn.abilities(kind)), None)


def _heals_another(word: Span, turn: Turn) -> bool:
    clause = word.clause
    others = [
        token for token in word.cell.tokens if token.type in ("NAME", "LUSUS") and token.meaning != turn.troll.name
    ]
    object_follows = bool(word.after) and word.after[0] in others
    waiting = any(isinstance(event, Heal) for event in turn.troll.pending)
    received = (waiting or clause.find("FROM") is not None) and not object_follows
    request = clause.says("negation") or "?" in word.line.plain[clause.end : clause.end + 1]
    return (
        bool(others)
        and not received
        and not request
        and not any(token.text.endswith("'s") for token in others[:1] if token.start < word.start)
    )


def doubt_hp_after(turn: Turn, ability: Ability) -> None:
    """In "heals Vex, who is back on 15" the HP is the patient's, and a pronoun does not say whose it is."""
    mention = turn.mentions[ability].span
    for at, stated in enumerate(turn.figures.hp if mention else ()):
        span = stated.span
        named = span.clause.find("ME") or any(token.meaning == turn.troll.name for token in span.clause.tokens)
        if mention and span.line is mention.line and span.start > mention.start and not named:
            turn.figures.hp[at] = replace(stated, sure=False)


def heal(fight: Fight, turn: Turn, ability: Ability) -> None:
    troll = turn.troll
    turn.uses.append(Use(ability, turn.span(ability)))
    targets, named = _patients(fight, turn, ability)
    fight.docket.verified(turn.post)
    _check_allowed(fight, turn, ability, targets[0] if named else None)
    if not targets:
        return

    def amount(ask: Ask) -> Figure:
        return Figure(_healing(ask, turn, ability, ask.doubt("patient", targets)))

    if not all(target.max_hp for target in targets):
        fight.docket.skip(turn.post, "The heal was not checked, because the maximum HP of its target is not known.")
        amounts: tuple[int, ...] = ()
        excess = 0
    else:
        # A healer may give what the heal really restored, which is less when the target is nearly whole.
        stated = [
            one
            for one in turn.figures.heals
            if one.value not in turn.faces and not any(_tops_up(target, one.value) for target in targets)
        ]
        ruling = fight.bout.weigh(turn.post, "healing", amount, stated)
        if not ruling.agrees:
            gain = hp_gain(targets[0].name, fight.rival(targets[0]), ruling.excess)
            fight.bout.fault(
                turn.post, ruling, "HS-70" if ability.kind is Kind.SUPPORT_A else "HS-71", "the heal", gain
            )
        fair = (outcome.value.working.total for outcome in fight.bout.readings.outcomes(amount))
        amounts, excess = tuple(dict.fromkeys((ruling.played, *fair))), ruling.excess
        fight.bout.ledger.act(turn.post, troll.life, f"{ability} heals {targets[0].name}", ruling.value.working)
    event = Heal(f"{troll.name}'s heal", amounts, targets, amounts[0] if turn.void and amounts else excess)
    for target in targets:
        earlier = next((other for other in target.pending if isinstance(other, Heal) and other.amounts), None)
        if earlier and amounts and named:
            # Of two heals on one target only one counts.
            earlier.amounts = tuple(sorted({*earlier.amounts, *amounts}, reverse=True))
            earlier.stacked = amounts[0]
        else:
            target.pending.append(event)


def _tops_up(target: Troll, amount: int) -> bool:
    waiting = sum(event.amounts[0] for event in target.pending if isinstance(event, Hit) and event.amounts)
    return any(hp - lost + amount in target.max_hp for hp in target.possible_hp for lost in (0, waiting))


def _patients(fight: Fight, turn: Turn, ability: Ability) -> tuple[list[Troll], bool]:
    """Whom the heal is for, and whether the post says so plainly."""
    troll, mention = turn.troll, turn.span(ability)
    places = [
        *spans(mention),
        *(one.span.clause for one in turn.figures.heals),
        *(line.whole for line in turn.post.mechanics if line.whole.find("HEAL")),
    ]
    for place in (*places, *(span.sentence for span in spans(mention))):
        for before, token in zip([None, *place.tokens], place.tokens, strict=False):
            aimed = before is not None and before.type in ("TO", "HEAL", "FOR", "ARROW", "AT")
            if aimed and (
                token.text in ("myself", "herself", "himself", "themself", "themselves", "self")
                or token.meaning == troll.name
            ):
                return [troll], True
            if (
                token.type == "NAME"
                and token.meaning != troll.name
                and token.meaning in fight.trolls
                and (aimed or place in places[:-1])
            ):
                return [fight.trolls[token.meaning]], True
            kids = [other for other in fight.others(troll) if other.is_kid]
            if token.type == "LUSUS" and aimed and len(kids) == 1:
                return kids, True
    others = [other for other in fight.others(troll) if other not in troll.foes] or fight.others(troll)
    named = [
        other
        for other in others
        if any(token.meaning == other.name for line in turn.post.lines for token in line.tokens)
    ]
    return named or others, False


def _check_allowed(fight: Fight, turn: Turn, ability: Ability, patient: Troll | None) -> None:
    troll, verdict = turn.troll, Verdict.ERROR
    if patient is troll:
        rule, message = "HS-54", f"{troll.name} uses {ability} on themselves; support is for other trolls."
    elif len(fight.trolls) < tables.SMALLEST_GROUP and fight.mode is not Mode.BOSS:
        rule, message = "HS-54", f"{ability} is used in a battle of only {len(fight.trolls)} trolls."
        verdict = Verdict.QUESTION if fight.enemy else verdict
    elif patient and patient.is_kid and not patient.is_lone_kid:
        rule, message = "HS-37", f"{ability} is used on {patient.name}'s lusus, which cannot be healed."
    elif patient and patient.life.down:
        rule, message = "HS-72", f"{ability} is used on {patient.name}, who is at 0 HP."
    elif turn.figures.claims_damage and turn.roll and fight.mode is Mode.REGULAR:
        rule = "HS-35" if troll.is_kid else "HS-54"
        message = f"{troll.name} uses {ability} and {'the lusus ' * troll.is_kid}attacks in the same turn."
    else:
        return
    turn.void = True
    fight.docket.report(
        turn.post, verdict, rule, message, spans(turn.span(ability)), gain=Gain((patient or troll).name)
    )


def _healing(ask: Ask, turn: Turn, ability: Ability, patient: Troll) -> Sum:
    share, name = Fraction(1, 2), "half"
    if ability.kind is Kind.SUPPORT_B:
        full = turn.faces[0] >= tables.FULL_HEAL_FROM[ask.unknown(f"the tier of {ability}", ability.tiers)]
        share, name = (Fraction(1), "all") if full else (Fraction(1, 4), "a quarter")
    return _share_of_maximum(ask, patient, share, name)


def _share_of_maximum(ask: Ask, troll: Troll, share: Fraction, name: str) -> Sum:
    losses = [loss for event in troll.pending if isinstance(event, Hit) for loss in event.max_hp_losses.values()]
    maximum = ask.doubt("maximum", troll.max_hp) - ask.doubt("maximum not yet lowered", (*losses, 0))
    if troll.life.start and maximum != troll.life.start and ask.reading(ambiguities.HEAL_BASE) == "original":
        maximum = troll.life.start
    exact = maximum * share
    rounded = (
        floor(exact) if exact.denominator > 1 and ask.reading(ambiguities.HEAL_ROUNDING) == "down" else ceil(exact)
    )
    return Sum().plus(rounded, f"{name} of {maximum}", Origin.RULE)


def _warns(threshold: Claim) -> bool:
    """As in "you need a 5" and "he'll need a five", but not "I needed a 5"."""
    words = set(threshold.clause.words)
    ahead = (
        threshold.clause.find("YOU") is not None
        or "next" in words
        or any(word.endswith("'ll") or word == "will" for word in words)
    )
    return threshold.line.mechanical and ahead and "needed" not in words and threshold.amount.value > tables.HITS_ON


def raise_guard(fight: Fight, turn: Turn, just_dodged: bool) -> None:
    """Notes agility A. Naming it right after it has worked may only be looking back."""
    warning = next((claim for claim in turn.post.claims("threshold") if _warns(claim)), None)
    for ability in turn.abilities(Kind.AGILITY_A, at_least=Strength.ABSENT if warning else Strength.HINTED)[:1]:
        strength, mention = turn.strength(ability), turn.span(ability)
        if warning and strength < Strength.NAMED:
            strength, mention = Strength.NAMED, warning
        announces = mention is not None and (
            "next" in mention.sentence.words or bool(mention.sentence.claims("threshold"))
        )
        looks_back = (
            just_dodged
            and not (announces and "needed" not in turn.post.words)
            and not (strength is Strength.USED and not fight.enemy)
        )
        sure = strength >= Strength.NAMED and not looks_back
        turn.troll.guard = Guard(ability, sure and (fight.enemy is not None or len(turn.troll.foes) < 2), fight.round)
        turn.uses.append(Use(ability, mention, sure))


def second_wind(fight: Fight, turn: Turn) -> None:
    troll, post = turn.troll, turn.post
    stated = [one for one in turn.figures.hp if one.value > 0 and one.sure] or turn.figures.hp
    claimed, turn.figures.hp, turn.figures.loose = stated, [], []
    health.settle(fight, turn, quietly=True)
    fight.docket.verified(post)
    if not troll.max_hp:
        return

    def revived(ask: Ask) -> Figure:
        successes = sum(face in tables.SECOND_WIND_FACES for face in turn.faces)
        half = _share_of_maximum(ask, troll, Fraction(1, 2), "half")
        if not successes:
            return Figure(Sum().plus(0, f"second wind fails on {' and '.join(map(str, turn.faces))}", Origin.DICE))
        several = successes > 1 or len({span.text[:4] for span in post.saying("romance")}) > 1
        twice = several and ask.reading(ambiguities.SECOND_WIND_DICE) == ("each" if successes > 1 else "multiplied")
        return Figure(half.plus(half.total * twice, "second partner", Origin.RULE))

    succeeds = bool(tables.SECOND_WIND_FACES.intersection(turn.faces))
    # A post written before the roll still says 0.
    ruling = fight.bout.weigh(
        post, "HP", revived, [one for one in claimed if one.value > 0 or not succeeds], floored=True
    )
    allowed = _check_second_wind(fight, turn) if ruling.played > 0 else True
    if not ruling.agrees and allowed:
        fight.bout.fault(
            post, ruling, "HS-47", "HP after second wind", hp_gain(troll.name, fight.rival(troll), ruling.excess)
        )
    troll.life.played = troll.life.corrected = 0 if (troll.life.corrected or 0) <= 0 else troll.life.played
    owed = 0 if allowed else -ruling.expected
    fight.bout.ledger.enter(
        post, troll.life, ruling.value.working, ruling.played, ruling.stated.value if ruling.stated else None, owed
    )
    fight.bout.ledger.act(post, troll.life, f"Second wind {'succeeds' if succeeds else 'fails'}", ruling.value.working)
    troll.possible_hp, troll.wounds, troll.second_wind_spent = [ruling.played], [], True
    troll.fell_in = None if ruling.played > 0 else troll.fell_in


def _check_second_wind(fight: Fight, turn: Turn) -> bool:
    troll, sheet = turn.troll, turn.troll.profile.character.sheet
    romance = any(post.says("romance", in_story=True) for post in fight.docket.posts)
    present = [
        partner
        for partner in (sheet.partners if sheet else None) or ()
        if any(partner.split()[0].casefold() in name.casefold() for name in fight.trolls)
    ]
    verdict = Verdict.ERROR
    if len(fight.trolls) < tables.SMALLEST_GROUP and fight.mode is not Mode.BOSS:
        rule, message = "HS-44", f"Second wind is used in a battle of only {len(fight.trolls)} trolls."
        verdict = Verdict.QUESTION if fight.enemy else verdict
    elif troll.second_wind_spent:
        rule, message = "HS-45" if romance else "HS-46", f"{troll.name} has already rolled second wind in this battle."
        verdict = verdict if romance else Verdict.QUESTION
    elif sheet and sheet.partners is not None and len(present) < len(turn.faces):
        verdict, rule = Verdict.QUESTION, "HS-43"
        message = (
            f"{troll.name} rolls {turn.dice} for second wind, and {len(present)} of the sheet's partners are here."
        )
    else:
        if not sheet or sheet.partners is None:
            fight.docket.limit("Whether a troll has a source of second wind is taken from its player's word.")
        return True
    fight.docket.report(
        turn.post, verdict, rule, message, list(turn.post.saying("second_wind"))[:1], gain=Gain(troll.name)
    )
    return False
