"""Slows Python's garbage collector down for the length of a job."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = (100_000, 50, 100)


@contextmanager
def rare_collection() -> Iterator[None]:
    """A job makes millions of records and few cycles, and the default pace spends a quarter of its time on looking.

    It may be nested, and leaves a collector that is slower already, or off, as it is.
    """
    before = gc.get_threshold()
    if not 0 < before[0] < _THRESHOLDS[0]:
        yield
        return
    gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
