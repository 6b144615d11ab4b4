"""Removes what surrounds a statement without being part of it: markup, attribution, connectives."""

import re

from harness.faithfulness.markers import strip_markers

SOURCE = (
    r"(?:(?:the|these|this|your|all|both) )?"
    r"(?:(?:given|provided|above|available|supplied|retrieved|two|three|first|second|third) ){0,3}"
    r"(?:passage|source|document|context|text|article|information|excerpt)s?"
    r"(?: \d+(?:(?:,| and|, and| &) (?:passage )?\d+)*)?"
    r"(?: (?:provided|given|above|available))?(?: in (?:the )?(?:given |provided )?passages?(?: \d+)?)?"
)
_CITING = r"(?:based (?:solely |only )?on|according to|as (?:per|(?:stated|mentioned|noted|described|shown) in))"
_SAYING = r"(?:state|say|mention|note|suggest|indicate|explain|show|report|add|highlight|confirm)(?:e?s)?"
_OPENER = re.compile(
    rf"(?:{_CITING} {SOURCE}[,:]? |(?:in|from) {SOURCE}, |{SOURCE} (?:also )?{_SAYING}(?: that|[:,]) "
    r"|(?:however|alternatively|similarly|specifically|meanwhile|unfortunately"
    r"|additionally|also|therefore|thus|so|overall|finally|furthermore|moreover|in addition|in summary"
    r"|in conclusion|in short|for example|for instance|on the other hand|first|next|then|lastly|sure|well|actually), "
    r"|(?:it is (?:important|worth) (?:to note|noting)|(?:please )?note|it (?:appears|seems)|it is (?:stated|mentioned)"
    r"|it can be (?:concluded|inferred)) that "
    r"|(?:the (?:short |correct )?answer is:?(?! no[t ]| un)|answer:|step \d+[:.]|but|and) )+",
    re.I,
)
_ASIDE = re.compile(rf",? {_CITING} {SOURCE}(?:,|(?=\.?$))| ?\((?:{_CITING} |from |see )?{SOURCE}\)", re.I)
_MARKUP = re.compile(r"\*\*|`|(?<!\w)__|__(?!\w)|(?<![\w*])\*(?=\w)|(?<=\w)\*(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,2000}\)")


def plain(text: str) -> str:
    """The text on one line, without emphasis or link targets."""
    return " ".join(_MARKUP.sub("", _LINK.sub(r"\1", text)).split())


def unframed(text: str) -> str:
    """What the text asserts: "According to passage 2, it is **red** [2]." gives "it is red."."""
    text = _ASIDE.sub("", plain(text))
    opener = _OPENER.match(text)
    return strip_markers(text[opener.end() if opener else 0 :]).strip(" ,")
