"""Who may roll. Staff's typed dice are attested and locked; a player's are not dice at all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.games.halcyon.reading.events import Blow, Passage
from auditor.games.halcyon.tables import CRITICAL
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Docket
from auditor.results import Fact, Verdict


def lock_dice(docket: Docket, post: ReadPost, passages: Sequence[Passage]) -> None:
    seen: Counter[tuple[str, int | None]] = Counter()
    for passage in passages:
        for blow in passage.blows:
            docket.read(post, f"{blow.cat}'s roll", blow.die.span)
            by_forum = any(token.dice and token.dice.forum for token in blow.die.span.tokens)
            if by_forum or (passage.amends and not is_log([passage])) or not (blow.die.sure or blow.steps):
                continue
            seen[blow.cat, passage.number] += 1
            place = seen[blow.cat, passage.number]
            name = f"{blow.cat}'s roll" + (f" no. {place}" if place > 1 else "")
            name += f" in round {passage.number}" if passage.number else ""
            docket.lock(post, Fact(name, str(blow.die.value), "HC-07", blow.die.span.excerpt, attested=True))


def is_log(passages: Sequence[Passage]) -> bool:
    """It sets out a round as staff do, with a roll and its working for two cats."""
    return any(len({blow.cat for blow in passage.blows if blow.steps}) > 1 for passage in passages)


@dataclass
class Rolled:
    """What staff have rolled so far, to tell a player's own dice from a retelling."""

    docket: Docket
    dice: set[tuple[str, int]] = field(default_factory=set)
    rounds: int = 0

    def note(self, passages: Sequence[Passage]) -> None:
        for passage in (passage for passage in passages if passage.blows):
            self.dice |= {(blow.cat, blow.die.value) for blow in passage.blows}
            self.rounds = max(self.rounds, passage.number or self.rounds + 1)

    def check_player(self, post: ReadPost, passages: Sequence[Passage]) -> bool:
        """Reports a player who rolls. Returns whether one did."""
        blows = [blow for passage in passages if not passage.amends for blow in passage.blows]
        worked = [blow for blow in blows if blow.steps and blow.die.sure]
        by_forum = any(roll.sides == CRITICAL for roll in post.post.rolls)
        new_round = any(passage.blows and (passage.number or 0) > self.rounds for passage in passages)
        admission = next(post.saying("rolling_oneself", in_story=True), None)
        admits = admission is not None and not admission.sentence.says("supposing") and "?" not in admission.line.plain
        admits &= new_round or not blows or any(map(self._is_new, blows))
        if by_forum or (admits and (worked or len(post.claims("die")) > 1)) or (new_round and is_log(passages)):
            verdict = Verdict.ERROR if worked and (admits or new_round or by_forum) else Verdict.QUESTION
        elif len(worked) > 1 and all(map(self._is_new, worked)) and is_log(passages):
            verdict = Verdict.QUESTION
        else:
            return False
        spans = [blow.die.span for blow in blows[:2]] or post.claims("die")[:2]
        message = f"{post.post.author} posts rolls, and is not among the staff in the settings."
        self.docket.report(post, verdict, "HC-04", message, spans)
        return True

    def _is_new(self, blow: Blow) -> bool:
        return (blow.cat, blow.die.value) not in self.dice
