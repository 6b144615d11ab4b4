"""A small job for the tests of runs. As a script it is a process that can be killed: OUT URL CASES."""

import asyncio
import signal
import sys
from functools import partial
from pathlib import Path

from harness.config.settings import Arm, Settings
from harness.experiment.runner import execute
from harness.records.call import Request
from harness.records.case import Case
from harness.records.prompt import Message
from harness.records.result import CaseResult
from tests.server import Raw


def echo(request):
    """A pipeline endpoint's script."""
    return Raw(200, {"answer": f"{request['query']}/{request['seed']}"})


async def work(case, runtime, repeats=2):
    if case.query == "raise":
        raise ValueError("a bug")
    generator = runtime.models.generator(runtime.settings.generator, case.model)
    request = Request(messages=[Message(role="user", content=case.query)], query=case.query)
    replies = [(await generator.generate(request, [repeat]))[0] for repeat in range(repeats)]
    error = next((reply.error for reply in replies if reply.error), None)
    notes = [reply.text for reply in replies]
    return [CaseResult(id=case.id, case=case, notes=notes, status="error" if error else "ok", error=error)]


def cases(count):
    return [Case(id=f"c{number}", query=f"q{number}", context=()) for number in range(count)]


def expected(count):
    return [(f"q{number}/0", f"q{number}/1") for number in range(count)]


def run(cases, out, generator, resume=False, repeats=2, command="", **sections):
    settings = Settings(
        generator={"concurrency": 2, **generator}, judge={"kind": "tests.doubles:WordJudge"}, **sections
    )
    arms = [Arm(name="default", settings=settings)]
    return execute("diagnose", partial(work, repeats=repeats), cases, arms, out=out, resume=resume, command=command)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits a deaf ear.
    print(asyncio.run(run(cases(int(sys.argv[3])), Path(sys.argv[1]), {"url": sys.argv[2]})).info.stopped)
