"""How well two sets of verdicts agree, with intervals that allow for claims sharing a context."""

from collections.abc import Callable, Hashable, Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from harness.records.calibration import Agreement, Measurement
from harness.records.ledger import Verdict

Pair = tuple[Hashable, Verdict, Verdict]
"""A context, the person's verdict and the judge's."""

_Array = NDArray[np.float64]
_VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
_CLASSES = {verdict: {verdict} for verdict in _VERDICTS} | {"flagged": set(_VERDICTS) - {"supported"}}
_DRAWS = 2000


def agreement(pairs: Sequence[Pair]) -> Agreement:
    """Balanced accuracy and kappa are for supported against flagged, which is any other verdict."""
    contexts = {context: index for index, context in enumerate(dict.fromkeys(context for context, _, _ in pairs))}
    counts = np.zeros((len(contexts), len(_VERDICTS), len(_VERDICTS)))
    for context, person, judge in pairs:
        counts[contexts[context], _VERDICTS.index(person), _VERDICTS.index(judge)] += 1
    total, rng = counts.sum(axis=0), np.random.default_rng(0)
    resampled = np.array([counts[rng.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(_DRAWS)])

    def estimate(figure: Callable[..., _Array], name: str) -> Measurement:
        inside = np.array([verdict in _CLASSES[name] for verdict in _VERDICTS], dtype=float)
        sides = np.array([inside, 1 - inside])
        table = (sides @ total @ sides.T).reshape(4)
        with np.errstate(invalid="ignore"):
            value = float(figure(*table))
            clustered = figure(*(sides @ resampled @ sides.T).reshape(-1, 4).T)
        if np.isnan(value) or len(contexts) < 2:
            return Measurement(value=None if np.isnan(value) else value)
        # A bootstrap sees no doubt where there was no miss, so it is widened to the Jeffreys interval.
        independent = figure(*rng.gamma(table + 0.5, size=(_DRAWS, 4)).T)
        bounds = [value, *np.nanquantile([clustered, independent], [0.025, 0.975], axis=1).ravel()]
        return Measurement(value=value, low=min(bounds), high=max(bounds))

    return Agreement(
        claims=len(pairs),
        contexts=len(contexts),
        balanced_accuracy=estimate(_balanced_accuracy, "flagged"),
        kappa=estimate(_kappa, "flagged"),
        confusion={
            person: dict(zip(_VERDICTS, map(int, row), strict=True))
            for person, row in zip(_VERDICTS, total, strict=True)
        },
        precision={name: estimate(lambda tp, fn, fp, tn: tp / (tp + fp), name) for name in _CLASSES},
        recall={name: estimate(lambda tp, fn, fp, tn: tp / (tp + fn), name) for name in _CLASSES},
    )


def _balanced_accuracy(tp: _Array, fn: _Array, fp: _Array, tn: _Array) -> _Array:
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


def _kappa(tp: _Array, fn: _Array, fp: _Array, tn: _Array) -> _Array:
    return 2 * (tp * tn - fn * fp) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
