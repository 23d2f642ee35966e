"""What an unquoted word means to kubectl (go-yaml 2, then JSON).

PyYAML's own rules differ: it reads `12:30` as 750, `2027-01-01` as a date, and `1e3` and `y` as text.
"""

import math
import re

type Scalar = str | int | float | bool | None

_WORDS: dict[str, Scalar] = {
    spelling: value
    for words, value in [
        (["", "~", "null"], None),
        (["y", "yes", "true", "on"], True),
        (["n", "no", "false", "off"], False),
    ]
    for word in words
    for spelling in (word, word.title(), word.upper())
}

_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_OCTAL = re.compile(r"[-+]?0[0-7]+")
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|[1-9][0-9]{0,19})")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def resolve(word: str) -> Scalar:
    if word in _WORDS:
        return _WORDS[word]
    if word[0] not in "0123456789+-.":
        return word
    if _NOT_FINITE.fullmatch(word):
        return math.inf  # JSON has none of them, so the parser refuses them all
    digits = word if word[0] == "." else word.replace("_", "")
    if _OCTAL.fullmatch(digits):
        return int(digits, 8)
    if _INTEGER.fullmatch(digits):
        return int(digits, 0)
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        return int(number) if number.is_integer() else number
    return word
