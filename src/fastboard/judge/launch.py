"""How a program is started, and what to say when a command of the user's cannot be."""

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from ..language import _
from .scratch import INPUT_NAME, OUTPUT_NAME
from .supervisor import Access


@dataclass(frozen=True)
class Launch:
    words: Sequence[str]
    environment: dict[str, str] = field(default_factory=dict)
    access: Access = field(default_factory=Access)  # for a runner that confines
    home: Path | None = None  # the folder that the words were typed in
    one_at_a_time: bool = False

    @classmethod
    def typed(cls, words: Sequence[str]) -> Self:
        """A script or a longer command may keep files that two runs at once would fight over."""
        is_binary = len(words) == 1 and not is_script(shutil.which(words[0]) or words[0])
        return cls(words, home=Path.cwd(), one_at_a_time=not is_binary)

    def words_in(self, folder: Path) -> list[str]:
        """The words, with relative paths made to work from a likeness of the home folder."""
        if self.home is None:
            return list(self.words)
        words = list(self.words)
        for index, word in enumerate(words):
            if index == 0 and not os.path.dirname(word):
                continue  # a bare name is looked up on PATH
            if os.path.normpath(word) in (INPUT_NAME, OUTPUT_NAME):
                continue
            if os.pardir not in Path(word).parts and os.path.exists(folder / word):
                words[index] = word if index else os.path.join(folder, word)
            elif os.path.exists(self.home / word):
                words[index] = os.path.join(self.home, word)
        return words

    def why_it_cannot_start(self, error: OSError) -> str:
        name = self.words[0]
        suffix, local = os.path.splitext(name)[1].lower(), os.path.join(os.curdir, name)
        if os.name == "nt":  # where the name says whether a file runs
            runs = suffix in (".exe", ".com", ".bat", ".cmd")
        else:
            runs, local = os.access(name, os.X_OK), shlex.quote(local)
        if " " in name and not os.path.exists(name):
            text = _(
                "cannot start '{name}': {cause}; "
                "no shell reads the command, so give its words without quotes round them all"
            )
        elif name.endswith(".py") and os.path.isfile(name):
            text = _("{name} is a script, not a program; try `python {name}`")
        elif os.path.isfile(name) and suffix and not runs:
            text = _(
                "{name} is neither a program nor a source file (.cpp, .cc, .c, .pas, .py or .java)"
            )
        elif not os.path.dirname(name) and os.path.isfile(name):
            text = _("cannot start {name}: {cause}; try {local}")
        else:
            text = _("cannot start {name}: {cause}")
        return text.format(name=name, cause=_(os.strerror(error.errno or 0)), local=local)


def is_script(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK | os.X_OK)):
        return False
    with open(path, "rb") as file:
        return file.read(2) == b"#!" or path.lower().endswith((".bat", ".cmd"))
