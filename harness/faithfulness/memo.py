"""Makes each distinct call to a judge once."""

from collections.abc import Sequence

from harness.faithfulness.protocol import Judge, Reading
from harness.models.memo import Memo
from harness.records.calibration import JudgeIdentity
from harness.records.ledger import Claim, Match
from harness.records.passage import Passage
from harness.records.prompt import Message
from harness.text.reasoning import spoken


class MemoisedJudge:
    """A judge behind a `Memo`, from which a model's thinking is kept."""

    def __init__(self, judge: Judge, once: Memo | None = None) -> None:
        self._judge = judge
        self._once = once or Memo()
        self.identity: JudgeIdentity = judge.identity

    def in_conversation(self, history: tuple[Message, ...]) -> "MemoisedJudge":
        """The judge as it sees these earlier turns, if it can."""
        seeing = history and getattr(self._judge, "in_conversation", None)
        return MemoisedJudge(seeing(history), self._once) if seeing else self

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        return await self._once(self._judge.read, query, spoken(answer), tuple(passages))

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        return await self._once(self._judge.verify, query, statement, tuple(passages))

    async def match(self, query: str, claim: str, answer: str) -> Match:
        return await self._once(self._judge.match, query, claim, spoken(answer))

    async def answers(self, query: str, text: str) -> bool:
        return await self._once(self._judge.answers, query, spoken(text))
