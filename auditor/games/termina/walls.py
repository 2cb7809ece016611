"""At the wall: Hookshots, and the explosives that bring a wall or gate down."""

from collections.abc import Sequence

from auditor.games.termina import ambiguities
from auditor.games.termina.items import Item, first_of, of_kind
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import BOMBS_TO_DESTROY, KEGS_TO_DESTROY
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Verdict


def check_hookshot(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item]) -> None:
    word = first_of(said, "HOOKSHOT")
    if word is None or word.hedged:
        return
    sentence, docket = word.span.sentence, siege.docket
    if word.span.clause.says("refused") or sentence.says("comes_to_nothing"):
        return
    if word.meaning != "hookshots" and not sentence.says("goes_up"):
        return
    docket.checked(post, f"{warrior.name}'s Hookshot", sentence)
    if warrior.setup.race == "goron":
        rule, message = "TM-56", f"{warrior.name} is a Goron, and goes up by Hookshot."
    elif siege.postless:
        rule, message = "TM-57", f"{warrior.name} goes up by Hookshot, and this wall has no posts to catch."
    else:
        return
    docket.report(post, Verdict.ERROR, rule, message, [sentence], gain=Gain(warrior.name), once=warrior)


def count_explosives(siege: Siege, items: Sequence[Item]) -> None:
    """Errs on the high side, since too many can accuse nobody."""
    for kind in ("keg", "bomb"):
        named = [item for item in items if item.holds("EXPLOSIVE") == kind and not item.span.clause.says("hedged")]
        loads = of_kind(named, "load")
        figures = [load.value for load in loads]
        singles = sum(_uncounted(siege, item) for item in of_kind(named, "EXPLOSIVE"))
        so_far = siege.spent[kind]
        if loads and (loads[-1].span.clause.says("tally") or figures[-1] == so_far + (sum(figures[:-1]) or singles)):
            siege.spent[kind] = max(so_far, figures[-1])
        else:
            siege.spent[kind] += max(sum(figures), singles)


def _uncounted(siege: Siege, item: Item) -> int:
    """How many go off in "Brog and Darro set their kegs"."""
    sentence = item.span.sentence
    if not sentence.says("goes_off"):
        return 0
    names = set(sentence.names)
    setters = [siege.warriors[name] for name in names & siege.warriors.keys()]
    if not item.span.text.endswith("s"):
        return max(1, len(setters))
    return _carried(setters or list(siege.warriors.values()), item.meaning)


def _carried(warriors: Sequence[Warrior], kind: str) -> int:
    return sum(warrior.setup.cargo.get(kind) or 1 for warrior in warriors if kind in warrior.setup.cargo)


def check_breach(siege: Siege, post: ReadPost, items: Sequence[Item]) -> None:
    barriers = of_kind(items, "BARRIER")
    fallen = next(filter(_is_destroyed, barriers), None)
    barrier = fallen or next(filter(_is_brought_down, barriers), None)
    if barrier is None or siege.breached:
        return
    # "Three kegs bring the wall down" may only recall the rule, so nobody is held to have fallen with it.
    siege.breached = barrier.meaning if fallen else None
    bout, span = siege.bout, barrier.span.sentence
    kegs, bombs = siege.spent["keg"], siege.spent["bomb"]

    def falls(ask: Ask) -> bool:
        if kegs >= KEGS_TO_DESTROY or barrier.meaning == "wall":
            return kegs >= KEGS_TO_DESTROY
        pooled = kegs * BOMBS_TO_DESTROY + bombs * KEGS_TO_DESTROY >= KEGS_TO_DESTROY * BOMBS_TO_DESTROY
        return bombs >= BOMBS_TO_DESTROY or (pooled and ask.reading(ambiguities.MIXED_EXPLOSIVES) == "pooled")

    if not kegs + bombs:
        bout.docket.cannot_follow(post, f"What brought the {barrier.meaning} down could not be counted.", span)
    elif not bout.permits(post, f"the fall of the {barrier.meaning}", falls, span):
        siege.breached = barrier.meaning
        needed = "3 Powder Kegs, and never falls to bombs" if barrier.meaning == "wall" else "3 Powder Kegs or 10 bombs"
        used = " and ".join(
            f"{count} {kind}{'s' * (count > 1)}" for kind, count in (("keg", kegs), ("bomb", bombs)) if count
        )
        message = f"The {barrier.meaning} falls to {used}. It takes {needed}."
        enough = KEGS_TO_DESTROY if kegs else BOMBS_TO_DESTROY
        uncounted = any(
            item.value >= enough for item in of_kind(items, "AMOUNT", "ORDINAL") if item.span.line is span.line
        )
        verdict = Verdict.ERROR if first_of(items, "load") and not uncounted else Verdict.QUESTION
        bout.docket.report(post, verdict, "TM-60" if barrier.meaning == "wall" else "TM-62", message, [span])


def _is_brought_down(barrier: Item) -> bool:
    """The verb comes first: "the kegs bring the wall down"."""
    sentence = barrier.span.sentence
    clause = barrier.span.clause
    # With a character in the clause it may be a boast or a plan, so only explosives are taken to do it.
    by_explosives = clause.find("EXPLOSIVE") is not None and clause.find("NAME") is None
    return barrier.happens and by_explosives and clause.says("brought_down") and not sentence.says("not_yet")


def _is_destroyed(barrier: Item) -> bool:
    """The words come straight after the wall or gate, so that a soldier who falls from it is not taken for it."""
    line, end = barrier.span.line, barrier.span.end
    following = [token for token in barrier.span.after if token.start < barrier.span.clause.end][:2]
    found = line.vocabulary.cue("destroyed").search(line.plain, end)
    return (
        barrier.happens
        and not barrier.span.sentence.says("still_to_come")
        and bool(following)
        and found is not None
        and found.start() <= following[-1].start
    )
