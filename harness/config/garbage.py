"""Slows Python's garbage collector down for the length of a job."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_collection(objects: int = 100_000) -> Iterator[None]:
    """A job makes millions of records and few cycles, and the default pace spends a quarter of its time on looking.

    So it looks only after this many new objects. A collector that is slower already, or off, is left as it is.
    """
    before = gc.get_threshold()
    if not 0 < before[0] < objects:
        yield
        return
    gc.set_threshold(objects, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)
