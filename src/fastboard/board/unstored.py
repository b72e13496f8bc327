"""What boards that hold no grid have in common."""

from typing import Any

import numpy as np

from .._core.boards.sources import Source
from ..errors import InputError
from .arrays import Array, Grid, Shape


class UnstoredBoard:
    """Searches read it as it is. Whatever needs every cell fills a grid in."""

    __slots__ = ()

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    def _source(self) -> Source:
        raise NotImplementedError

    def _filled_in(self) -> Grid:
        """A new grid. One past the limit of a full grid is refused at once."""
        raise NotImplementedError

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise InputError(f"a {type(self).__name__} holds no grid, so an array needs a copy")
        return np.asarray(self._filled_in(), dtype)
