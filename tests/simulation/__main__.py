"""Long runs: `python -m tests.simulation GAME --seeds N`, and `--show SEED [--fault]` to read one thread."""

import argparse
import sys
from collections import Counter

from tests.simulation.games import GAMES, simulate
from tests.simulation.judging import disagreements


def show(game, seed, faulty):
    simulation = simulate(game, seed, faulty)
    if simulation is None:
        print("This fight has no place for a fault.")
        return False
    for number, post in enumerate(simulation.fixture.posts, 1):
        heading = (f"--- {number}. {post.author}", f"{post.at:%d %b %H:%M}", post.dice, post.fault and post.fault.why)
        print(" | ".join(filter(None, heading)), post.body, sep="\n")
    wrong = disagreements(simulation)
    print("", simulation.outcome, *(wrong or ["The referee agrees."]), sep="\n")
    return bool(wrong)


def run(game, seeds, modes):
    played, failed = Counter(), Counter()
    for seed in seeds:
        for faulty in modes:
            if (simulation := simulate(game, seed, faulty)) is None:
                continue
            kind = f"fault: {simulation.faulty_post.fault.why}" if faulty else f"legal: {simulation.outcome.kind}"
            played[kind] += 1
            if wrong := disagreements(simulation):
                failed[kind] += 1
                print(f"seed {seed}{' --fault' if faulty else ''} ({simulation.outcome.kind})", *wrong, sep="\n    ")
    for kind in sorted(played):
        print(f"{played[kind] - failed[kind]:5} of {played[kind]:<5} {kind}")
    print(f"{played.total() - failed.total():5} of {played.total():<5} threads were judged rightly")
    return bool(failed)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description="Audit simulated fights.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--seeds", type=int, default=100, metavar="N", help="play N seeds, legally and with a fault")
    parser.add_argument("--start", type=int, default=0, metavar="SEED", help="the first of those seeds")
    parser.add_argument("--show", type=int, metavar="SEED", help="print this seed's posts instead")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--fault", action="store_true", help="only with a planted fault")
    only.add_argument("--legal", action="store_true", help="only without one")
    args = parser.parse_args()
    if args.show is not None:
        return show(args.game, args.show, args.fault)
    modes = [args.fault] if args.fault or args.legal else [False, True]
    return run(args.game, range(args.start, args.start + args.seeds), modes)


if __name__ == "__main__":
    sys.exit(int(main()))
