"""Tells a bare rating, such as `thumbs_down` or `2`, from a note about the answer."""

import re
from typing import Any

from harness.cases.names import plain_name

RATED = re.compile(r"feedback|rating|thumb|vote|^(was_|is_)?helpful$|satisf|^(dis)?liked?$|^user_score$")
"""Matches the plain name of a person's rating."""
_DOWN = "thumbs_down thumb_down thumbsdown down downvote dislike disliked negative bad unhelpful not_helpful false no"
_UP = "thumbs_up thumb_up thumbsup up upvote like liked positive good helpful true yes"
_THUMBS = dict.fromkeys(_DOWN.split(), "thumbs_down") | dict.fromkeys(_UP.split(), "thumbs_up")
_EMOJI = {"👎": "thumbs_down", "👍": "thumbs_up"}
_GRADE = re.compile(
    r"[-+]?\d+([.,]\d+)?( ?/ ?\d+| stars?)?|\W*|neutral|none|n/a|ok|pass|fail|(in)?correct", re.IGNORECASE
)


def is_rating(value: Any) -> bool:
    return thumb(value) is not None or bool(_GRADE.fullmatch(str(value).strip()))


def thumb(value: Any) -> str | None:
    """`thumbs_down` or `thumbs_up`, if the value says either. A 1 may be the best of two, or the worst of five."""
    text = str(value).strip()
    if text in ("0", "0.0", "-1", "-1.0"):
        return "thumbs_down"
    return (_EMOJI.get(text[:1]) if len(text) <= 2 else None) or _THUMBS.get(plain_name(text[:40]))
