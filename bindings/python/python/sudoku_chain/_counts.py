"""Numbers of solutions that show when a limit has made them lower bounds."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Count(int):
    """A number of solutions. One that reached its limit is written with a ``+``.

    >>> count = sc.count("." * 16, limit=100)
    >>> count, count == 100, count.is_exact
    (100+, True, False)
    """

    is_exact: bool = True

    def __repr__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) + ("" if self.is_exact else "+")


class Counts(np.ndarray[Any, np.dtype[np.int64]]):
    """An array of counts up to a `limit`. Those that reached it are written with a ``+``.

    >>> counts = sc.count_many(["1..4..1..1..4.2.", "12..34..21..43.."], 2)
    >>> counts, counts.is_exact
    (Counts([1, 2+]), array([ True, False]))
    """

    limit: int

    def __new__(cls, numbers: NDArray[np.int64], limit: int) -> Counts:
        counts = np.asarray(numbers).view(cls)
        counts.limit = limit
        return counts

    @property
    def is_exact(self) -> NDArray[np.bool_]:
        """Which counts are below the limit."""
        return np.asarray(self) < self.limit

    def argsort(self, *args: Any, **options: Any) -> NDArray[np.intp]:
        """The indices that sort it, as a plain array, since they are no counts."""
        indices: NDArray[np.intp] = np.asarray(self).argsort(*args, **options)
        return indices

    def __array_finalize__(self, source: Any) -> None:
        self.limit = getattr(source, "limit", np.iinfo(np.int64).max)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # What is computed from counts is no count, so it is a plain array or number.
        return np.asarray(array)[()]

    def __reduce__(self) -> tuple[Any, ...]:
        return Counts, (np.asarray(self), self.limit)

    def __repr__(self) -> str:
        return f"Counts({self._text(separator=', ', prefix='Counts(')})"

    def __str__(self) -> str:
        return self._text(separator=" ", prefix="")

    def _text(self, separator: str, prefix: str) -> str:
        def written(count: Any) -> str:
            return f"{count}+" if count >= self.limit else str(count)

        array = np.asarray(self)
        return np.array2string(
            array, separator=separator, prefix=prefix, formatter={"int": written, "float": written}
        )
