"""Exactly one fault in a fight that is otherwise legal."""

from collections import Counter
from random import Random


class Planter:
    """A fight asks it at every place where a fault would be wrong under every reading. It says yes at most once."""

    def __init__(self, chosen=None):
        self.chosen = chosen  # (kind, which offer of that kind)
        self.offers = Counter()

    def plants(self, kind, turn):
        self.offers[kind] += 1
        if self.chosen != (kind, self.offers[kind]):
            return False
        turn.fault = kind
        return True


def play(fight, seed, faulty):
    """`fight(rng, planter)`, played out. None when a fault is wanted and this fight has no place for one."""
    survey = Planter()
    legal = fight(Random(seed), survey)
    if not faulty:
        return legal
    if not survey.offers:
        return None
    # The same seed replays the same fight up to the fault. Kinds offered in few places are favoured, to be seen at all.
    rng = Random(f"fault {seed}")
    kinds = sorted(survey.offers)
    [kind] = rng.choices(kinds, [survey.offers[kind] ** -0.5 for kind in kinds])
    return fight(Random(seed), Planter((kind, rng.randint(1, survey.offers[kind]))))
