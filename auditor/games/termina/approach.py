"""Crossing the field: the turns to the wall, and stopping for a wound."""

from collections.abc import Sequence

from auditor.games.termina import ambiguities
from auditor.games.termina.items import Item, denied, first_of, kind_at, of_kind, sentences
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import APPROACH_TURNS
from auditor.games.termina.talk import has_other_words, is_a_share
from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Figure, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict


def read_terrain(siege: Siege, items: Sequence[Item]) -> None:
    for at, item in enumerate(items):
        siege.level_ground |= item.span.says("flat") or (item.kind == "LEVEL" and item.span.clause.says("level_ground"))
        if item.kind == "TERRAIN" and not denied(items, at):
            plain = item.happens and not item.span.sentence.says("ground_gone") and not item.is_just("scenery")
            siege.terrain.add(item.meaning if plain else f"maybe {item.meaning}")
            if item.meaning == "hard":
                siege.hard_grounds.add(item.span.text[:3])


def _ways(warrior: Warrior, said: Sequence[Item]) -> list[str]:
    setup = warrior.setup
    ways = set(setup.travel) | {item.meaning for item in of_kind(said, "TRAVEL")}
    skills = setup.bonuses.keys() | {item.meaning for item in of_kind(said, "BONUS")}
    if setup.mounted or ("riding" in skills and "riding" not in setup.bonuses):
        ways.add("fast")
    if "runner" in skills and not ways & {"fast", "swimming"}:
        return ["runner", "walking"] if _may_be_no_runner(warrior) else ["runner"]
    unsaid = ["walking", "fast"] if setup.race in (None, "goron", "deku", "zora") else ["walking"]
    return sorted(ways) or unsaid


def _may_be_no_runner(warrior: Warrior) -> bool:
    """The set-up also denies the skill, may hold a companion's listing, or says "running" only as a verb."""
    setup = warrior.setup
    words = [at for at, item in enumerate(setup.items) if item.holds("BONUS") == "runner"]
    as_a_verb = "walking" in setup.travel and not any(setup.items[at].span.clause.says("skill_word") for at in words)
    return as_a_verb or len(setup.races) > 1 or any(denied(setup.items, at) for at in words)


def _turns_due(ask: Ask, siege: Siege, warrior: Warrior, said: Sequence[Item]) -> Figure:
    def lies(ground: str) -> bool:
        return ground in siege.terrain or (f"maybe {ground}" in siege.terrain and ask.maybe(ground, likely=True))

    way = ask.doubt("travel", _ways(warrior, said))
    working = Sum().plus(APPROACH_TURNS[way], "mounted, rolling or hovering" if way == "fast" else way, Origin.RULE)
    wet = lies("water") and warrior.setup.race != "zora" and ask.maybe("wades", likely=True)
    uphill, hard = lies("uphill"), lies("hard") or wet
    grounds = max(1, len(siege.hard_grounds) + wet) if hard else 0
    reading = ask.reading(ambiguities.TERRAIN_STACK) if uphill + grounds > 1 else "add"
    working = working.plus(uphill, "uphill", Origin.DECLARED)
    extra = {"add": int(hard), "one_at_most": int(not uphill), "every_kind": grounds}[reading]
    return Figure(working.plus(extra, "hard ground", Origin.DECLARED))


def check_turns(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item], *, announcing: bool) -> None:
    """The Overseer's first figure for the turns that this attacker needs."""
    _weigh_turns(siege, post, warrior, said, _turns_given(said, announcing=announcing, begun=siege.begun))


def check_shared_turns(siege: Siege, post: ReadPost, items: Sequence[Item]) -> None:
    """ "Four turns for everybody" is the figure of the walkers who are given none of their own."""
    shared = [
        (sentence, figure)
        for sentence in sentences(items)
        for figure in of_kind(sentence, "turns", "needs")
        if not figure.holds("OR_LESS")
        if figure.span.clause.says("everyone") and not of_kind(sentence, "NAME", "RACE", "BONUS", "FLEE")
    ]
    if len(shared) != 1:
        return
    sentence, figure = shared[0]
    if any(item.meaning != "walking" for item in of_kind(sentence, "TRAVEL")):
        return
    story = [
        word for word in of_kind(sentence, "WORD") if not word.span.says("everyone") and not word.span.says("crossing")
    ]
    named = {warrior for item in items for warrior in siege.meant_by(item)}
    for warrior in siege.warriors.values():
        if warrior not in named and warrior.setup.travel == {"walking"} and _ways(warrior, ()) == ["walking"]:
            _weigh_turns(siege, post, warrior, (), Stated(figure.value, figure.span, sure=not story))


def _weigh_turns(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item], figure: Stated | None) -> None:
    march = siege.march(warrior)
    if march.turns is not None or figure is None or warrior.setup.says("on_the_wall"):
        return
    warrior.active = True
    due = siege.bout.totals(lambda ask: _turns_due(ask, siege, warrior, said))
    if figure.value not in due and (not figure.sure or _is_another_count(siege, post, figure, due)):
        siege.docket.skip(post, f"This may not be the number of turns that {warrior.name} needs.", figure.span)
        return
    march.turns = figure.value
    what = f"the number of turns that {warrior.name} needs to reach the wall"
    ruling = siege.bout.weigh(post, what, lambda ask: _turns_due(ask, siege, warrior, said), [figure])
    siege.bout.ledger.act(post, warrior.life, f"needs {figure.value} turns", ruling.value.working)
    if ruling.stated:
        siege.approaches.append((post, warrior, what, ruling))


def _is_another_count(siege: Siege, post: ReadPost, figure: Stated, due: Sequence[int]) -> bool:
    """Such as the turns still to go, those already taken, or the turn after the last of the walk."""
    span = figure.span
    if span.claims("turn"):
        return figure.value - 1 in due
    if span.claims("progress"):
        return False
    gone = siege.turn or int(any(line.holds("MISS", "SUCCESS") for line in post.lines))
    counts_down = span.sentence.says("under_way") or span.follows("ARROW")
    return bool(gone) and (figure.value == gone or (counts_down and figure.value + gone in due))


def _may_be_talk(figure: Span) -> bool:
    """As in "a knockdown costs her 2 turns" and "with a horse it is 2"."""
    clause = figure.clause
    names = [token for token in clause.tokens if token.type == "NAME" and token.start < figure.start]
    lead = Span(figure.line, clause.start, names[0].start) if names else None
    supposes = lead is not None and lead.find("BONUS", "TRAVEL") is not None
    return has_other_words(clause, "plain_turns") or supposes or clause.says("other_travellers")


def judge_approaches(siege: Siege) -> None:
    """When everyone is given more turns than are due, the ground was probably described in words not understood."""
    ground_known = siege.level_ground or any(ruling.agrees for *_, ruling in siege.approaches)
    for post, warrior, what, ruling in siege.approaches:
        if not ruling.agrees:
            too_few = ruling.excess < 0
            plain = ruling.stated is not None and not _may_be_talk(ruling.stated.span)
            verdict = Verdict.ERROR if plain and (too_few or ground_known) else Verdict.QUESTION
            rule, gain = "TM-49" if siege.terrain else "TM-48", Gain(warrior.name) if too_few else None
            siege.bout.fault(post, ruling, rule, what, gain, verdict, once=(post, ruling.excess))


def _turns_given(said: Sequence[Item], *, announcing: bool, begun: bool) -> Stated | None:
    if progress := first_of(said, "progress"):
        return Stated(progress.value, progress.span, sure=not is_a_share(progress))
    if [item.kind for item in said[:3]] == ["ARRIVES", "ON", "turn"] and said[0].happens and not begun:
        return Stated(said[2].value, said[2].span)  # a forecast: "reaches the wall on turn 4"
    if not announcing or any(item.kind == "AMOUNT" and kind_at(said, at + 1) == "OF" for at, item in enumerate(said)):
        return None
    if of_kind(said, "SUCCESS", "MISS"):
        return None  # a figure with a result is a die, in a shot that was not read
    figures = [at for at, item in enumerate(said) if item.kind in ("AMOUNT", "turns", "needs", "turn", "dice")]
    figures = [at for at in figures if not _counts_something_else(said, at)]
    results = [
        at for at in figures if kind_at(said, at - 1) in ("EQUALS", "ARROW", "TOTAL") or said[at].kind == "turns"
    ]
    outside = [at for at in figures if not said[at].span.bracketed]
    for candidates in (results, outside, figures):
        if len(candidates) == 1 and said[candidates[0]].kind != "dice":
            return Stated(said[candidates[0]].value, said[candidates[0]].span)
    return Stated(said[figures[-1]].value, said[figures[-1]].span, sure=False) if figures else None


def _counts_something_else(said: Sequence[Item], at: int) -> bool:
    """As in "brought 2 friends", "by day 2" and "needs 2 or less"."""
    plural = kind_at(said, at + 1) == "WORD" and said[at + 1].span.text.endswith("s")
    counted = said[at].kind == "AMOUNT" and (plural or kind_at(said, at - 1) == "COUNTED")
    return counted or bool(said[at].holds("OR_LESS"))


def check_progress(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item]) -> None:
    march, docket = siege.march(warrior), siege.docket
    progress, arrives = first_of(said, "progress"), first_of(said[:2], "ARRIVES")
    if march.retreats_after is not None or not (progress or (arrives and arrives.happens)):
        return
    word = progress or arrives or said[0]
    covered = progress.numbers[0] if progress else march.turns or _fewest_turns(siege, warrior)
    docket.checked(post, f"{warrior.name}'s advance", word.span)
    if warrior.fate == "dead" and covered > march.covered > 0:
        message = f"{warrior.name} advances after being killed."
        docket.report(post, Verdict.QUESTION, "TM-38", message, [word.span.sentence], once=warrior)
    elif march.stopped and covered > march.covered > 0:
        message = f"{warrior.name} advances while wounded, and nobody has pulled the arrow out."
        docket.report(post, Verdict.QUESTION, "TM-54", message, [word.span.sentence], once=warrior)
    elif covered > siege.turn > 0:
        message = f"{warrior.name} has covered {covered} turns of ground by turn {siege.turn}."
        docket.report(post, Verdict.QUESTION, "TM-48", message, [word.span.sentence], once=warrior)
    march.covered = covered


def check_declared_advance(siege: Siege, post: ReadPost, warrior: Warrior, span: Span) -> None:
    """A player's word moves nobody, so it accuses nobody. It passes if nothing has stopped the character."""
    docket = siege.docket
    if warrior.fate or siege.march(warrior).stopped:
        docket.cannot_follow(post, f"Whether {warrior.name} can still advance is for the Overseer to say.", span)
    else:
        docket.checked(post, f"{warrior.name}'s advance", span)


def _fewest_turns(siege: Siege, warrior: Warrior) -> int:
    return min(siege.bout.totals(lambda ask: _turns_due(ask, siege, warrior, ())))
