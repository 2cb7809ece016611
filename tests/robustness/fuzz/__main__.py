"""Coverage-guided fuzzing: `python -m tests.robustness.fuzz pages|transcripts|replay FOLDER [libFuzzer's options]`.

It needs atheris. FOLDER gets the corpus, and one input for each place that raised; the run goes on after each.
"""

import sys
import traceback
from dataclasses import replace
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["auditor"]):
    from tests.labelled import THREADS
    from tests.robustness.fuzz import targets

FIGHTS = [
    f"{path.parent.name}/{path.stem}" for game in sorted(THREADS.iterdir()) for path in sorted(game.iterdir())[:10]
]


def replay_post(data):
    """The first byte picks a thread and the second a post, whose text is the rest."""
    if len(data) > 2:
        fixture, thread = targets.fight(FIGHTS[data[0] % len(FIGHTS)])
        place = data[1] % len(thread.posts)
        thread = replace(thread, posts=thread.posts[: place + 3])  # what is posted later only costs time
        targets.replay(fixture, targets.with_texts(thread, place, data[2:].decode(errors="ignore").split("\n")))


def sample_posts():
    for number, name in enumerate(FIGHTS):
        for place, post in list(enumerate(targets.fight(name)[1].posts))[number % 3 : 9 : 3]:
            yield bytes([number, place]) + "\n".join(line.text for line in post.lines).encode()


TARGETS = {
    "pages": (targets.read_file, lambda: targets.sample_files(targets.LAYOUTS)),
    "transcripts": (targets.read_file, lambda: targets.sample_files(targets.TRANSCRIPTS)),
    "replay": (replay_post, sample_posts),
}


def main(name, folder, *options):
    target, samples = TARGETS[name]
    corpus = Path(folder, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(samples()):
        (corpus / f"sample-{number}").write_bytes(sample)

    def attempt(data):
        try:
            target(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kept = Path(folder, f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}")
            if not kept.exists():
                kept.write_bytes(data)
                traceback.print_exc()

    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", "-timeout=20", *options], attempt)
    atheris.Fuzz()


main(*sys.argv[1:])
