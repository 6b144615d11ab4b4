"""Weighs which phrase of an answer is wrong, and which phrase of a note or a reference should stand in its place.

Three small fitted networks turn the signals of `signals.py` into scores. Two shortlist the phrases of each text, and
the third gives each way to pair them its probability. experiments/benchmarks/complaints.py writes their weights.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.diagnosis.inspection import Inspection
from harness.diagnosis.rivals.signals import Signals, as_right, as_rivals, as_wrong, of_case
from harness.diagnosis.rivals.texts import Mention, Texts
from harness.variants.overlap import terms
from harness.variants.phrases import likeness

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SHORTLIST = {"wrong": 12, "right": 24}
"""How many phrases of each text are paired."""
Floats = NDArray[np.float32]


class Network(NamedTuple):
    """One hidden layer, beside a weight for each signal."""

    names: Sequence[str]
    hidden: Floats
    bias: Floats
    output: Floats
    direct: Floats

    def inputs(self, rows: Iterable[Signals]) -> Floats:
        """The signals as a matrix. One that a row lacks is 0."""
        return np.array([[row.get(name, 0) for name in self.names] for row in rows], np.float32)

    def scores(self, inputs: Floats) -> Floats:
        """The log odds of each row against the others."""
        return np.maximum(0, inputs @ self.hidden + self.bias) @ self.output + inputs @ self.direct


class Pairing(NamedTuple):
    """One way to read a complaint. It may have no wrong value, no right one, or neither."""

    said: Mention | None
    right: Mention | None
    probability: float


Described = dict[Mention, Signals]


def likelihood(readings: Iterable[Pairing]) -> float:
    """The probability that one of these readings is right."""
    return sum(reading.probability for reading in readings)


def weigh(seen: Inspection, trusted: Sequence[str], is_note: bool = False) -> list[Pairing]:
    """The pairings of an answer with a note, or with texts such as its reference."""
    if (key := (tuple(trusted), is_note)) not in seen.weighed:
        seen.weighed[key] = pairings(Texts(seen, trusted, is_note))
    return list(seen.weighed[key])


def pairings(texts: Texts) -> list[Pairing]:
    """Every shortlisted reading, the likeliest first. Their probabilities add up to 1."""
    networks = _fitted()
    shortlists = (shortlisted(found, networks[side], SHORTLIST[side]) for side, found in described(texts).items())
    pairs, rows = zip(*paired(texts, *shortlists), strict=True)
    scores = networks["pair"].scores(networks["pair"].inputs(rows))
    odds = np.exp(scores - scores.max())
    found = [Pairing(said, right, float(share)) for (said, right), share in zip(pairs, odds / odds.sum(), strict=True)]
    return sorted(found, key=lambda pairing: -pairing.probability)


def described(texts: Texts) -> dict[str, Described]:
    """The phrases that may be the wrong value, and those that may be the right one, with their signals."""
    case = of_case(texts)
    # A note may correct the answer to a value that it has for something else. A reference mostly agrees with it there.
    rights = [right for right in texts.mentions(texts.trusted) if texts.is_note or not right.within([texts.answer])]
    return {
        "wrong": {said: as_wrong(said) | case for said in texts.mentions(texts.stated)},
        "right": {right: as_right(right) | case for right in rights},
    }


def shortlisted(found: Described, network: Network, most: int) -> Described:
    """The phrases that score best."""
    if len(found) <= most:
        return found
    scores = dict(zip(found, network.scores(network.inputs(found.values())), strict=True))
    return {mention: found[mention] for mention in sorted(found, key=lambda mention: -scores[mention])[:most]}


def paired(
    texts: Texts, wrongs: Described, rights: Described
) -> Iterator[tuple[tuple[Mention | None, Mention | None], Signals]]:
    """Each reading that is possible, with its signals. Only a note can point at a value without correcting it."""
    case = of_case(texts)
    ours = {said: {f"wrong.{name}": row[name] for name in row.keys() - case} for said, row in wrongs.items()}
    theirs = {right: {f"right.{name}": row[name] for name in row.keys() - case} for right, row in rights.items()}
    yield (None, None), case
    yield from (((None, right), case | row) for right, row in theirs.items())
    yield from (((said, None), case | row) for said, row in ours.items() if texts.is_note)
    aliases = [
        (said.phrase, right.phrase)
        for said, right in product(ours, theirs)
        if _abbreviates(*sorted((said.phrase.text, right.phrase.text), key=len))
    ]
    for said, right in product(ours, theirs):
        one, other = said.phrase, right.phrase
        comparable = bool(one.figure) == bool(other.figure) or likeness(one, other)
        same = one.overlaps(other) or any(one.overlaps(a) and other.overlaps(b) for a, b in aliases)
        if comparable and not same:
            yield (said, right), case | ours[said] | theirs[right] | as_rivals(said, right)


def _abbreviates(short: str, long: str) -> bool:
    """Whether the capitals of one word are the other's initials, or start with them: "SSN" for "Social Security"."""
    initials = "".join(word[0] for word in long.split() if terms(word)).upper()
    return " " not in short and len(initials) > 1 and "".join(filter(str.isupper, short)).startswith(initials)


@cache
def _fitted() -> dict[str, Network]:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return {
        part: Network(names, *(np.array(layer, np.float32) for layer in layers))
        for part, (names, *layers) in stored.items()
    }
