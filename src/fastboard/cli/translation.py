"""--lang, which is read before anything else, since even help and usage errors follow it."""

import click

from .. import language
from ..language import N_, _

language_option = click.option(
    "--lang",
    type=click.Choice(language.LANGUAGES, case_sensitive=False),
    default="en",
    envvar="FASTBOARD_LANG",
    show_envvar=True,
    help=N_("The language; zh is Chinese."),
)
# The system's commonest words for a failure, which are translated where they are shown.
_SYSTEM_MESSAGES = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("No space left on device"),
    N_("Exec format error"),
    N_("Segmentation fault"),
    N_("Floating point exception"),
    N_("Aborted"),
)


@click.command(
    add_help_option=False,
    context_settings={
        "ignore_unknown_options": True,
        "allow_extra_args": True,
        "allow_interspersed_args": False,
    },
)
@language_option
def _language_alone(lang: str) -> None:
    language.choose(lang)


def choose_language(arguments: list[str]) -> list[str]:
    """Gives the other arguments."""
    try:
        context = _language_alone.make_context("fastboard", list(arguments))
    except click.BadParameter as error:
        error.param_hint = "--lang or FASTBOARD_LANG"  # not every Click names the variable
        raise
    with context:
        _language_alone.invoke(context)
        return context.args


def examples(lines: str) -> str:
    """An epilog whose lines Click leaves as they are."""
    return f"\b\n{_('Examples:')}{lines}"
