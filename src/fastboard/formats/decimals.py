"""Whole numbers as a column of floats is saved: 3.0 or 3.000000e+00."""

import re

_DECIMAL = r"[+-]?([0-9]+)(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]{1,3}))?"
_THOUSANDS = r"[1-9][0-9]{0,2}(\.[0-9]{3})+"


def whole_decimal(word: str) -> int | None:
    """The value without its sign, or None unless it is certain, whole and under 10**18.

    >>> [whole_decimal(word) for word in ("12.0", "1.20e+01", "1.5", "1.2e+03", "12.000")]
    [12, 12, None, None, None]
    """
    match = re.fullmatch(_DECIMAL, word)
    if match is None or may_be_thousands(word):
        return None
    whole, fraction, exponent = match.groups("")
    places = len(fraction) - int(exponent or 0)
    if places < 0:  # its last digits may have been rounded away
        return None
    number, rest = divmod(int(whole + fraction), 10**places)
    return None if rest or number >= 10**18 else int(number)


def may_be_thousands(word: str) -> bool:
    return re.fullmatch(_THOUSANDS, word) is not None
