from .._core.threads import run_together, usable_cores

__all__ = ["run_together", "usable_cores"]
