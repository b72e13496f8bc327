"""The package's own exceptions."""


class InputError(ValueError):
    """A bad argument or file. The command line takes any other ValueError for a bug of ours."""


class BoardError(InputError):
    """A bad board or board file. The message names the cell or line, and the value."""
