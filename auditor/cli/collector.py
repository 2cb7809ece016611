"""Python's garbage collector, set for a command that builds much, keeps nearly all of it, and then ends."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 1_500_000  # between collections; at the usual 700, collecting takes a fifth of a long audit


@contextmanager
def seldom_collecting() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS, *usual[1:])
    try:
        yield
    finally:
        # Makes all that was built count as old, or the very next allocation would set off a collection of it.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*usual)


# Python's last collection would take apart, piece by piece, what the system is about to free at once.
atexit.register(gc.freeze)
