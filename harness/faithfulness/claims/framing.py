"""Removes what surrounds a statement without being part of it: markup, attribution, connectives."""

import re

from harness.faithfulness.claims.markdown import plain
from harness.text.markers import strip_markers

SOURCE = (
    r"(?:(?:the|these|this|your|all|both) )?"
    r"(?:(?:given|provided|above|available|supplied|retrieved|two|three|first|second|third) ){0,3}"
    r"(?:passage|source|document|context|text|article|information|excerpt)s?"
    r"(?: \d+(?:(?:,| and|, and| &) (?:passage )?\d+)*)?"
    r"(?: (?:provided|given|above|available))?(?: in (?:the )?(?:given |provided )?passages?(?: \d+)?)?"
)
_CITING = r"(?:based (?:\w+ly )?on|according to|as (?:per|(?:stated|mentioned|noted|described|shown) in))"
_SAYING = r"(?:state|say|mention|note|suggest|indicate|explain|show|report|add|highlight|confirm)(?:e?s)?"
_OPENER = re.compile(
    rf"(?:{_CITING} {SOURCE}[,:]?(?: |$)|(?:in|from) {SOURCE}, |{SOURCE} (?:also )?{_SAYING}(?: that|[:,]) "
    r"|(?:however|alternatively|similarly|specifically|meanwhile|unfortunately"
    r"|additionally|also|therefore|thus|so|overall|finally|furthermore|moreover|in addition|in summary"
    r"|in conclusion|in short|for example|for instance|on the other hand|first|next|then|lastly|sure|well|actually"
    r"|to (?:sum up|summari[sz]e|conclude)|in other words|conversely|in contrast|nonetheless|nevertheless), "
    r"|(?:it is (?:important|worth) (?:to note|noting)|(?:please )?note|it (?:appears|seems)"
    r"|it is (?:also )?(?:stated|mentioned)"
    r"|it can be (?:concluded|inferred)) that "
    r"|(?:the (?:short |correct )?answer is:?(?! no[t ]| un)"
    r"|(?:short |quick |final |correct )?answer:|note:|step \d+[:.]|but|and) )+",
    re.I,
)
_PLACE = r"(?:step|section|page|paragraph|p\.)s? ?\d[\d.–-]*"
_ASIDE = re.compile(
    rf"(?<! is)(?<! are),? {_CITING} {SOURCE}(?:,|(?=[.:]?$))"
    r"|, (?:however|on the other hand|in contrast|for example),(?= (?!and |or ))"
    rf"| ?\((?:{_CITING} |from |see )?(?:{SOURCE}(?:, {_PLACE})?|{_PLACE})\)",
    re.I,
)
_HEDGE = re.compile(
    r"^(?:(?:as far as|from what|if) (?:I|my)\b[^,]{1,50}, |according to the \w+, "
    r"|to (?:my|the best of my) knowledge, "
    r"|(?:I(?: would|['’]d)? (?:think|believe|guess|suspect|say|gather)|I(?: am|['’]m) (?:\w+ )?(?:sure|certain)"
    r"|my (?:understanding|reading|(?:best )?guess) is|it (?:seems|appears|looks like)"
    r"|the \w+ (?:seems?|appears?) to (?:show|say|suggest|indicate)(?= that))"
    r"(?: that| so[:,])? (?!to |so\b))+"
    r"|\b(?:most likely|probably|possibly|perhaps|apparently|presumably),? (?=\S)"
    r"|, (?:I (?:think|believe)|(?:as far as|if) I\b[^,]{1,50})(?=\.?$)",
    re.I,
)
_DISBELIEF = re.compile(
    rf"^(?:I do|It does)(?: not|n['’]t) (?:think|believe|look like|seem|appear) (?:that )?"
    rf"(?!to )(?!(?:I|so|that|there|{SOURCE})\b)",
    re.I,
)


def unhedged(text: str) -> str:
    """The text without its signs of doubt: "I think it is probably red." gives "it is red."."""
    return _DISBELIEF.sub("It is not true that ", _HEDGE.sub("", text))


def unframed(text: str) -> str:
    """What the text asserts: "According to passage 2, it is **red** [2]." gives "it is red."."""
    text = _ASIDE.sub("", plain(strip_markers(text)))
    opener = _OPENER.match(text)
    return text[opener.end() if opener else 0 :].strip(" ,")
