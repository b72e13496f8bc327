"""The language of what a student reads. It is English unless asked, whatever the locale."""

import contextlib
import gettext
import os
from collections.abc import Iterator
from contextvars import ContextVar

LANGUAGES = "en", "zh"
_FOLDER = os.path.join(os.path.dirname(__file__), "locale")
_OUR_LOCALE = "fastboard"  # a folder of _FOLDER, with a compiled domain for each language
_catalogue = gettext.NullTranslations()
_english_only = ContextVar("english_only", default=False)


def choose(language: str) -> None:
    """For our messages and for Click's, which asks gettext's global domain."""
    global _catalogue
    gettext.bindtextdomain(language, _FOLDER)
    gettext.textdomain(language)
    if language == "en":
        _catalogue = gettext.NullTranslations()
        return
    # That domain follows the environment, which the programs that we start inherit. They have no
    # catalogue for our locale, so they go on to the user's own.
    users = next(filter(None, map(os.getenv, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "C")
    os.environ["LANGUAGE"] = f"{_OUR_LOCALE}:{users}"
    _catalogue = gettext.translation(language, _FOLDER)


@contextlib.contextmanager
def in_english() -> Iterator[None]:
    """For what a program will read. Other threads keep their language."""
    before = _english_only.set(True)
    try:
        yield
    finally:
        _english_only.reset(before)


def _(message: str) -> str:
    return message if _english_only.get() else _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be translated with `_` where it is shown."""
    return message


class Message:
    """A marked message and its fields, translated each time that it is shown."""

    def __init__(self, marked: str, **fields: object) -> None:
        self._marked, self._fields = marked, fields

    def __str__(self) -> str:
        return _(self._marked).format(**self._fields)
