"""The language of what a student reads. It is English unless asked, whatever the locale."""

import gettext
import io

LANGUAGES = "en", "zh"
_catalogue = gettext.NullTranslations()


def choose(language: str) -> None:
    """The catalogue is compiled here, so that no binary copy can fall behind its source."""
    global _catalogue
    if language == "en":
        _catalogue = gettext.NullTranslations()
        return
    from importlib.resources import files

    import polib

    source = (files("fastboard") / "locale" / f"{language}.po").read_text("utf-8")
    _catalogue = gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be translated with `_` where it is shown."""
    return message
