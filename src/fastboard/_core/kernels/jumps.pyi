from typing import final

from .workspace import Workspace

@final
class JumpWorkspace(Workspace): ...
