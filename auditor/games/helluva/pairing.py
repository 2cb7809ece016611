"""Pairs the rolls into rounds."""

from collections.abc import Sequence

from auditor.games.helluva.escapes import find_escape
from auditor.games.helluva.figures import compared
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import WIDE_GAP
from auditor.games.helluva.throws import Throw
from auditor.reading.claims import ReadPost
from auditor.results import Verdict


def pair_rolls(fight: Fight) -> None:
    pairer = _Pairer(fight)
    queue = [one for one in fight.throws_in(fight.posts) if one.account in fight.fighters and one.is_for_a_round]
    queue = _without_initiative(fight, queue)
    for throw, following in zip(queue, [*queue[1:], None], strict=True):
        pairer.take(throw, following)
    ends = [*(played.closing.number - 1 for played in fight.rounds[1:]), fight.posts[-1].number]
    for played, end in zip(fight.rounds, ends, strict=False):
        played.window = fight.docket.posts[played.closing.number - 1 : end]
    _doubt_shifted_pairs(fight)
    for played in fight.rounds:
        find_escape(fight, played)


def _without_initiative(fight: Fight, queue: list[Throw]) -> list[Throw]:
    """Two bare rolls, after talk of who goes first."""
    if len(queue) < 2 or any(throw.role for throw in queue[:2]):
        return queue
    earlier = fight.from_to(fight.posts[0], queue[1].post)
    already_rolled = any(throw.says("initiative") for throw in fight.throws_in(earlier))
    asked = any(post.says("initiative", in_story=True) for post in earlier)
    flat = not any(throw.roll.modifier for throw in queue[:2])
    if asked and not already_rolled and not flat:
        queue[0].doubtful = True
    return queue[2:] if asked and flat and not already_rolled else queue


class _Pairer:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._waiting: list[Throw] = []  # all by one account

    def take(self, throw: Throw, following: Throw | None) -> None:
        if not throw.is_d20 and self._is_replaced(throw, following):
            return
        if self._waiting and _share_a_side(self._waiting[0], throw):
            self._pass_over(self._waiting.pop(0), throw)
        if not self._waiting:
            if not self._repeats_last_round(throw, following):
                self._waiting.append(throw)
        elif self._waiting[0].account != throw.account:
            rounds, first = self._fight.rounds, self._waiting.pop(0)
            readable = first.is_d20 and throw.is_d20
            rounds.append(Round(len(rounds) + 1, (first, throw), open=not readable))
        elif self._is_early(throw):
            self._waiting.append(throw)
        else:
            self._supersede(self._waiting.pop(), throw)
            self._waiting.append(throw)

    def _pass_over(self, unanswered: Throw, throw: Throw) -> None:
        """Its answer was typed in a way that was not read, so a round is missing here."""
        self._fight.docket.cannot_follow(unanswered.post, "Nobody's roll could be matched with this one.")
        throw.doubtful = True
        for last in self._fight.rounds[-1:]:
            last.open = True

    def _is_replaced(self, throw: Throw, following: Throw | None) -> bool:
        """The wrong dice are no roll if the right ones follow."""
        fight = self._fight
        if throw.roll.total is None:
            fight.docket.cannot_follow(throw.post, "The value of this roll could not be read.", throw.span)
            return False
        if following and following.account == throw.account and following.role in (None, throw.role):
            return True
        fight.docket.verified(throw.post)
        message = f"This roll is {throw.roll.dice}. A round is fought with one d20 each."
        fight.report_roll(throw, "HH-01", message, sure=throw.role is not None or throw.roll.sides == 20)
        return False

    def _is_early(self, throw: Throw) -> bool:
        """Rolled ahead for the next round, in the other role."""
        return len(self._waiting) == 1 and {self._waiting[0].role, throw.role} == {"attack", "defence"}

    def _repeats_last_round(self, throw: Throw, following: Throw | None) -> bool:
        if not self._fight.rounds:
            return False
        last = self._fight.rounds[-1]
        own, foe = last.sides(throw.account)
        if own.account != throw.account or own.roll.total == foe.roll.total:
            return False
        answered = following is not None and following.account != throw.account
        both_again = answered and following is not None and following.says("reroll")
        same_role = throw.role is not None and throw.role == own.role and not answered and following is not None
        if both_again or not (same_role or throw.says("reroll")):
            return False
        last.open = True
        self._ask_about(own, throw)
        return True

    def _supersede(self, first: Throw, second: Throw) -> None:
        second.doubtful = True
        last = self._fight.rounds[-1] if self._fight.rounds else None
        if last and not _is_compared(self._fight, last, self._fight.from_to(last.closing, first.post)):
            last.open = True  # the extra roll may belong to it
        if last and self._may_be_counter(last, first):
            self._fight.docket.cannot_follow(first.post, "The rulebook gives no procedure for a counter-attack roll.")
        elif len(self._fight.fighters) > 2 or self._may_be_answered(first, second):
            self._fight.docket.cannot_follow(first.post, "Nobody's roll could be matched with this one.")
        else:
            self._ask_about(first, second)

    def _may_be_answered(self, first: Throw, second: Throw) -> bool:
        """The rival has posted figures in between, which may be a roll typed in a way that was not read."""
        if not second.typed or second.says("reroll"):
            return False
        since = (self._waiting[0] if self._waiting else first).post
        between = self._fight.talk(self._fight.docket.between(since, second.post))
        rivals = (post for post in between if post.post.account != second.account)
        return any(line.whole.find("NUMBER") for post in rivals for line in post.lines)

    def _may_be_counter(self, last: Round, throw: Throw) -> bool:
        own, foe = last.sides(throw.account)
        spoken_of = throw.says("counter") or any(
            self._fight.saying(self._fight.from_to(last.closing, throw.post), "counter")
        )
        return spoken_of and (
            own.natural == 20 or (own.roll.total or 0) - (foe.roll.total or 0) >= WIDE_GAP - 1 or not own.roll.modifier
        )

    def _ask_about(self, first: Throw, second: Throw) -> None:
        fight = self._fight
        fight.docket.verified(first.post)
        fight.docket.verified(second.post)
        message = f"{first.roll} in post {first.post.number} was rolled again, as {second.roll}, for the same round."
        allowed = any(map(fight.is_staff, fight.from_to(first.post, second.post)))
        excused = allowed or first.roll.modifier != second.roll.modifier
        fight.docket.report(second.post, Verdict.NOTE if excused else Verdict.QUESTION, "HH-05", message, second.spans)


def _share_a_side(first: Throw, second: Throw) -> bool:
    return second.typed and first.account != second.account and first.role is not None and first.role == second.role


def _doubt_shifted_pairs(fight: Fight) -> None:
    """After a stray roll, or among several fighters, a pair counts only once the posts bear it out."""
    group = len(fight.fighters) > 2
    in_step = True
    for played in fight.rounds:
        strayed = any(throw.doubtful for throw in played.throws)
        labelled = {throw.role for throw in played.throws} == {"attack", "defence"} and not group
        confirmed = _is_compared(fight, played, played.window)
        in_step = confirmed or (not (strayed or group) and (in_step or labelled))
        played.open |= not in_step


def _is_compared(fight: Fight, played: Round, posts: Sequence[ReadPost]) -> bool:
    totals = sorted(throw.roll.total or 0 for throw in played.throws)
    claims = (claim for _, claim in fight.claims(posts, "versus"))
    return any(sorted(compared(claim)) == totals for claim in claims)
