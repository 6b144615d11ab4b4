"""Measures an LLM judge on 150 held-out answers: 100 of RAGTruth QA, 30 of modern models and 20 of conversations."""

import asyncio

from judge import accuracy
from judge_data import parser, public, shuffled

from harness.config.settings import Settings
from harness.faithfulness.assessor import Assessor
from harness.models.hub import Models


def balanced(cases, count):
    """As many faithful answers as unfaithful ones."""
    sides = ([case for case in cases if case.tags["faithful"] == label] for label in ("true", "false"))
    return [case for side in sides for case in side[: count // 2]]


async def main(options):
    judge = {"kind": "llm", "model": options.model, "api_base": options.api_base, "timeout": 5000, "concurrency": 64}
    settings = Settings(judge=judge, cache={"dir": options.cache})
    assessor = Assessor(settings, Models(settings.budget))
    held = {
        name: shuffled(public(options.data, name, held=True)) for name in ("ragtruth_qa", "modern_qa", "mtrag_rated")
    }
    chosen = {
        "ragtruth_qa": held["ragtruth_qa"][:100],
        "modern_qa": balanced(held["modern_qa"], 30),
        "mtrag_rated": balanced(held["mtrag_rated"], 20),
    }
    await asyncio.gather(*(accuracy(assessor, name, cases, at_once=len(cases)) for name, cases in chosen.items()))
    await assessor.models.close()


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("model", help="a litellm name")
    arguments.add_argument("--api-base")
    asyncio.run(main(arguments.parse_args()))
