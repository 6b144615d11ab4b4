"""A short exam that tells whether a chat model is fit to judge. Its text is model-written and model-labelled."""

import hashlib
from typing import NamedTuple

from harness.faithfulness.protocol import Judge
from harness.models.cache import VerdictCache
from harness.records.errors import JudgeError
from harness.records.passage import Passage

QUERY = "What should I know before I hire equipment from Tarn Outfitters?"
PASSAGES = (
    Passage(
        id="hire",
        text="Kayaks may be hired for up to 48 hours, and canoes for up to 6 hours. Members pay no deposit on "
        "weekdays. Everyone else leaves a deposit of £40, which is returned once staff have checked the boat. "
        "Nobody under 16 may hire a boat unless an adult signs for it.",
    ),
    Passage(
        id="weather",
        text="When the wind passes 20 knots, the duty manager may close the lake. Bookings that we cancel are "
        "refunded in full. If you cancel less than a day ahead, we keep half of the fee. Wetsuits are recommended "
        "from October to April. The Eastshore depot shuts at 4 pm, and the Mill Lane depot two hours later.",
    ),
)
# Shared words point the wrong way on most of these: the true ones are reworded, and the false ones are not.
ITEMS = {
    "You can keep a kayak for as long as two days.": True,
    "Canoes may be hired for up to 48 hours.": False,
    "Members never pay a deposit.": False,
    "A 14-year-old needs a grown-up's signature to take a boat out.": True,
    "When the wind passes 20 knots, the duty manager must close the lake.": False,
    "Should the company call off your trip, you get all of your money back.": True,
    "Wetsuits are required from October to April.": False,
    "The Mill Lane depot shuts at 6 pm.": True,
    "Life jackets come with every boat.": False,
    "Calling off your own booking on the day costs you 50% of the price.": True,
    "The deposit of £40 is returned before staff have checked the boat.": False,
    "Non-members put down forty pounds.": True,
}
PASS_MARK = 10
_ANSWER = "\n\n".join(ITEMS)
_VERSION = hashlib.sha256(repr((QUERY, PASSAGES, ITEMS)).encode()).hexdigest()[:12]


class Marks(NamedTuple):
    """How many items a judge got right, or why it gave no usable verdicts."""

    right: int | None
    failure: str | None = None

    @property
    def passed(self) -> bool:
        """Whether the judge is fit."""
        return self.right is not None and self.right >= PASS_MARK


async def sit(judge: Judge, cache: VerdictCache) -> Marks:
    """The judge's marks. Only a completed exam is kept between runs."""
    key = f"exam {_VERSION} {judge.identity.key}"
    if isinstance(right := cache.get(key), int):
        return Marks(right)
    try:
        claims = (await judge.read(QUERY, _ANSWER, PASSAGES)).claims
    except JudgeError as error:
        return Marks(None, str(error))
    right = 0
    for item, true in ITEMS.items():
        start = _ANSWER.index(item)
        verdicts = {claim.verdict for claim in claims if claim.span and start <= claim.span[0] < start + len(item)}
        right += bool(verdicts) and (verdicts == {"supported"}) == true
    cache.put(key, right)
    return Marks(right)
