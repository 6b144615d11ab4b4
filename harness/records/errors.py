"""The failures that users see. Their messages are complete: no traceback is shown."""


class HarnessError(Exception):
    """Base of every expected failure."""

    exit_code = 2


class InputError(HarnessError):
    """A bad case, file, option or setting. The message names the place and the likely fix."""


class RunStopped(HarnessError):
    """Going on is pointless or not allowed: a wrong key, spent quota, a cap, a full disk."""

    exit_code = 3


class RetrieverError(HarnessError):
    """The user's retriever gave no usable ranking. What does not need one goes on."""

    exit_code = 3


class JudgeError(HarnessError):
    """The judge gave no usable verdict on one item. The rest of the run goes on."""

    exit_code = 3

    def __init__(self, message: str, raw: str | None = None) -> None:
        super().__init__(message)
        self.raw = raw
