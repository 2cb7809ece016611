"""Who attacks whom, and whether it is their turn."""

from collections.abc import Sequence

from auditor.games.termina import ambiguities
from auditor.games.termina.attacks import OUTCOMES, Attack
from auditor.games.termina.evasion import raw_now
from auditor.games.termina.fight import Blow, Fight
from auditor.games.termina.items import Item, kind_at, sentences
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import MOST_FIGHTERS, within_limits
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Verdict

_AIMS = ("TARGET", "AT", "VS", "ON", "FOR", "TO")
_VERBS = ("ATTACKS", "ROLLS", "FIRES")
_RECENT = 12  # attacks


def notice_attacker(fight: Fight, post: ReadPost, items: Sequence[Item]) -> None:
    """An attack that names nobody may have been announced: "Ada goes first", or a bot's throw headed "Ada attacks"."""
    names = [at for at, item in enumerate(items) if item.kind == "NAME" and item.meaning in fight.warriors]
    if (roll := post.post.roll) and roll.dice == "3d6" and roll.total:
        subjects = [fight.warriors[items[at].meaning] for at in names if kind_at(items, at - 1) not in _AIMS]
        fight.rolled_for = {roll.total: subjects[0]} if len(subjects) == 1 else {}
    for name in (items[at] for at in names if not fight.blows):
        if name.span.clause.says("goes_first") and len(name.span.clause.names) == 1:
            fight.opener = fight.warriors[name.meaning]


def blow_of(fight: Fight, post: ReadPost, attack: Attack) -> Blow | None:
    names = [at for at, item in enumerate(attack.head) if item.kind == "NAME" and item.meaning in fight.warriors]
    subjects = [at for at in names if not _is_aimed_at(attack.head, at)]
    acting = [at for at in subjects if kind_at(attack.head, at + 1) in _VERBS or _is_agent(attack.head, at)]
    chosen = (acting[-1:] or subjects[:1]) if len({attack.head[at].meaning for at in subjects}) > 1 else subjects[:1]
    attacker = fight.warriors[attack.head[chosen[0]].meaning] if chosen else None
    if (rolled_for := fight.rolled_for.pop(attack.total, None)) and not attacker:
        return Blow(post, attack, rolled_for, _target(fight, attack, rolled_for), named=True)
    in_story = sum(item.kind == "WORD" for item in attack.head[chosen[0] :]) > 3 if chosen else True
    again = fight.blows and not chosen and any(item.span.says("tie_rerolled") for item in attack.head)
    due = fight.blows[-1].attacker if again else _next_up(fight)
    named = attacker is not None and (not in_story or attacker is due or bool(acting))
    if not named and due and (attacker is None or fight.order_known):
        attacker = due
    attacker = attacker or _opener(fight)
    if attacker is None:
        return None
    target = _target(fight, attack, attacker)
    in_passing = [at for at in names if kind_at(attack.head, at - 1) == "WORD"]
    if len(fight.warriors) > 2 and target and any(attack.head[at].meaning == target.name for at in in_passing):
        named = False  # "Bram backs up Cleo" names no target
    return Blow(post, attack, attacker, target, named)


def _is_agent(items: Sequence[Item], at: int) -> bool:
    return at > 0 and items[at - 1].span.text == "by"


def _is_aimed_at(items: Sequence[Item], at: int) -> bool:
    lead = [item.kind for item in items[max(0, at - 5) : at] if item.kind not in ("COLON", "LP", "RP", "ES")]
    return (
        bool(lead)
        and lead[-1] in _AIMS
        and len(items) > 1
        and (lead[-1] == "TARGET" or "NAME" in lead or lead[-1] == "VS")
    )


def _next_up(fight: Fight) -> Warrior | None:
    """In a duel, the one who did not attack last, unless that one has just given up a turn."""
    if not fight.blows or len(fight.warriors) != 2:
        return None
    switching = (warrior for warrior in fight.standing if warrior.switch and not warrior.switch.attacks)
    return fight.foe_of(next(switching, fight.blows[-1].attacker))


def _opener(fight: Fight) -> Warrior | None:
    """A duel's first attack, when it names nobody, goes to the one announced, or else to the higher ES."""
    if not fight.blows and (announced := fight.opener or fight.ambusher):
        return announced
    scores = {within_limits(one.start): one for one in fight.standing if one.start is not None and one.sure}
    plain_start = not fight.blows and not fight.surprise and not any(one.fleeing for one in fight.standing)
    return scores[max(scores)] if plain_start and len(fight.warriors) == len(scores) == 2 else None


def _target(fight: Fight, attack: Attack, attacker: Warrior) -> Warrior | None:
    if len(fight.warriors) == 2:
        return next(warrior for warrior in fight.warriors.values() if warrior is not attacker)
    line = [item for item in attack.tail if item.span.line is attack.throw.span.line]
    result = next((at for at, item in enumerate(line) if item.kind in OUTCOMES), len(line))
    for items in ([*attack.head, *line[:result]], line):
        named = {fight.warriors.get(item.holds("NAME") or "") for item in items} - {None, attacker}
        if len(named) == 1:
            return named.pop()
    if foe := fight.foe_of(attacker):
        return foe
    # One who has been the target of everyone else has no other foe; for the rest it must be said.
    foes = {blow.target for blow in fight.blows[-_RECENT:] if blow.attacker is attacker}
    foes |= {blow.attacker for blow in fight.blows[-_RECENT:] if blow.target is attacker}
    standing = [foe for foe in foes if foe and not foe.fate]
    return standing[0] if len(standing) == 1 else None


def check_turn(fight: Fight, blow: Blow) -> None:
    """Before the attack is resolved."""
    _check_alive(fight, blow)
    if blow.named and fight.order_known:
        if not fight.blows:
            _check_initiative(fight, blow)
        elif fight.blows[-1].attacker is blow.attacker:
            _check_second_attack(fight, blow)
    fight.order_known = blow.named or (fight.order_known and not any(one.switch for one in fight.standing))
    for warrior in filter(None, (blow.attacker, blow.target)):
        joins, warrior.active = not warrior.active, True
        if joins and blow.named and sum(one.active for one in fight.standing) > MOST_FIGHTERS:
            message = f"{warrior.name} is a fifth fighter, and a Combat holds four at a time."
            fight.bout.docket.report(blow.post, Verdict.ERROR, "TM-05", message, [blow.attack.span], once=fight)


def check_admission(fight: Fight, post: ReadPost, preamble: Sequence[Item]) -> None:
    """A fifth who is let in at once, by the words before the post's first result. A place may open later."""
    if sum(one.active and not one.fleeing for one in fight.standing) < MOST_FIGHTERS:
        return
    stated = [one[0].span.sentence for one in sentences(preamble) if all(item.happens for item in one)]
    counted, admitted = ([span for span in stated if span.says(cue)] for cue in ("five_fighters", "let_in"))
    if not (counted and admitted) or post.says("kept_waiting", in_story=True):
        return
    named = {token.meaning for span in (*counted, *admitted) for token in span.tokens if token.type == "NAME"}
    if newcomer := next((one for one in fight.standing if not one.active and one.name in named), None):
        message = f"{newcomer.name} is let in as a fifth fighter, and a Combat holds four at a time."
        fight.bout.docket.report(post, Verdict.ERROR, "TM-05", message, [admitted[0]], once=fight)


def _check_alive(fight: Fight, blow: Blow) -> None:
    attacker, pinned = blow.attacker, fight.bout.readings.pinned
    finished = attacker.fate == "dead" or (
        attacker.fate == "beaten" and pinned.get(ambiguities.SPAR_FATAL.key) == "wins"
    )
    if finished and blow.named:
        message = f"{attacker.name} attacks after a fatal blow."
        fight.bout.docket.report(blow.post, Verdict.QUESTION, "TM-38", message, [blow.attack.span], once=attacker)
    if attacker.fate:
        fight.winners, fight.order_known = [], False
        if fight.spar:  # whether touches carry over is the players' affair
            fight.lose_track()
    attacker.fate = attacker.fleeing = None
    if blow.target and blow.target.fate in ("beaten", "fled"):
        blow.target.fate = None
        fight.lose_track()


def _check_initiative(fight: Fight, blow: Blow) -> None:
    bout, first = fight.bout, blow.attacker
    if fight.ambusher and fight.ambusher is blow.target:
        message = f"{fight.ambusher.name} has the surprise, and {first.name} attacks first."
        bout.docket.report(blow.post, Verdict.ERROR, "TM-29", message, [blow.attack.span], gain=Gain(first.name))
    rivals = [one for one in fight.standing if one is not first and one.start is not None and one.sure]
    if fight.surprise or first.start is None or not first.sure or not rivals or any(one.fleeing for one in rivals):
        return
    if len(fight.warriors) > MOST_FIGHTERS:
        rivals = [one for one in rivals if one is blow.target]

    def may_open(ask: Ask) -> bool:
        def score(warrior: Warrior) -> int:
            raw = (warrior.start or 0) + ask.doubt(warrior, warrior.drifts)
            return (
                raw
                if raw == within_limits(raw) or ask.reading(ambiguities.INITIATIVE_ES) == "raw"
                else within_limits(raw)
            )

        ahead = any(score(rival) > score(first) for rival in rivals)
        return not ahead or (len(rivals) > 1 and not behind_all and ask.reading(ambiguities.GROUP_ORDER) == "by_sides")

    behind_all = blow.target is not None and all((blow.target.start or 0) >= (one.start or 0) for one in rivals)
    if not bout.permits(blow.post, f"{first.name} going first", may_open, blow.attack.throw.span):
        best = max(rivals, key=lambda rival: rival.start or 0)
        message = f"{first.name} (ES {first.start}) attacks before {best.name} (ES {best.start}), with no surprise."
        verdict = Verdict.ERROR if len(rivals) == 1 else Verdict.QUESTION
        bout.docket.report(blow.post, verdict, "TM-30", message, [blow.attack.span], gain=Gain(first.name))


def _check_second_attack(fight: Fight, blow: Blow) -> None:
    attacker, target, bout = blow.attacker, blow.target, fight.bout
    if target is None or target is not fight.blows[-1].target or target.dropped or len(target.in_hand) > 1:
        return

    def allowed(ask: Ask) -> bool:
        if target.switch:
            return target.switch.attacks < (2 if ask.reading(ambiguities.SWITCH_TURNS) == "two" else 1)
        if target.fleeing:
            return ask.reading(ambiguities.FLEE_EXTRA_TURNS) == "two"
        overtook = raw_now(bout, attacker) >= raw_now(bout, target) and fight.blows[0].attacker is not attacker
        return overtook and len(fight.blows) % 2 == 0 and ask.reading(ambiguities.INITIATIVE_ROUNDS) == "redone"

    explained = any(item.span.sentence.says("tie_rerolled") for item in blow.attack.head[:1])
    if not explained and not bout.permits(
        blow.post, f"{attacker.name}'s second attack in a row", allowed, blow.attack.span
    ):
        message = f"{attacker.name} attacks twice in a row, and {target.name} has not given up a turn for it."
        bout.docket.report(blow.post, Verdict.QUESTION, "TM-31", message, [blow.attack.span], gain=Gain(attacker.name))
