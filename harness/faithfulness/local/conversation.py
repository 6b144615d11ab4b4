"""Takes what the user said of themselves as given."""

import re
from collections.abc import Sequence

from harness.faithfulness.claims.sentences import sentences
from harness.records.passage import Passage

GIVEN = "the user"
ADDRESSED = re.compile(r"(?i)\byour?\b")
_TURNED = {"i am": "you are", "i'm": "you are", "i was": "you were", "i've": "you have", "i": "you", "me": "you"}
_TURNED |= {"we're": "you are", "we": "you", "my": "your", "our": "your"}
_SELF = re.compile(rf"(?i)\b(?:{'|'.join(_TURNED)})\b")
_ASKING = re.compile(
    r"(?i)(?:^|, |[-–—] |\b(?:so|and|but) )(?:wh\w+|how|can|could|do|does|did|is|are|am|will|should|may)\b.*"
)
# What the user believes of the world, or of their rights, is not a fact about them.
_BELIEF = re.compile(
    r"(?i)\b(?:think|thought|believe|hear|heard|read|told|said|says|assume|guess|know|if|entitled|can|get)\b"
)


def given(turns: Sequence[str]) -> list[Passage]:
    """The user's statements about themselves, as they would be said back: "You bought it on Monday"."""
    said = (_ASKING.sub("", turn[slice(*span)]).replace("’", "'") for turn in turns for span in sentences(turn))
    facts = (text for text in said if _SELF.search(text) and not _BELIEF.search(text))
    text = "\n\n".join(_SELF.sub(lambda found: _TURNED.get(found[0].lower(), found[0]), fact) for fact in facts)
    return [Passage(id=GIVEN, text=text)] if text else []
