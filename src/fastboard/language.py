"""The language of what a student reads. It is English unless asked, whatever the locale."""

import gettext

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be translated with `_` where it is shown."""
    return message
