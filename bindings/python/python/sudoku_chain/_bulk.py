"""One question about many puzzles, on all cores."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Numbers, Rules, array_of, numbers_of, rule_list, solver, whole
from ._counts import Counts
from ._grids import Grid, Puzzle, PuzzleLike, fits_array, native

Puzzles: TypeAlias = Iterable[PuzzleLike]
Box = tuple[int, int] | None
Batch = tuple[bytes, _native.Puzzle] | list[_native.Puzzle]


def solve_many(
    puzzles: Puzzles,
    *,
    rules: Rules = (),
    box: Box = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Numbers:
    """A solution of each puzzle, as an array of (n, side, side). Where there is none, all are 0.

    `puzzles` is such an array, one of (n, side * side), or any puzzles of one side.

    >>> solutions = sc.solve_many(["1..4..1..1..4.2.", "11.............."])
    >>> solutions.any(axis=(1, 2))
    array([ True, False])
    """
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    batch, shape = _batch(puzzles, rules, box, options)
    return _native.solve_many(options, batch).reshape(-1, *shape)


def count_many(
    puzzles: Puzzles,
    limit: int,
    *,
    rules: Rules = (),
    box: Box = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Counts:
    """The number of solutions of each puzzle, up to `limit`. A limit of 2 tells the unique ones.

    >>> sc.count_many(["1..4..1..1..4.2.", "12..34..21..43..", "11.............."], 2)
    Counts([1, 2+, 0])
    """
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    limit = whole("limit", limit, most=2**63 - 1)
    batch, _ = _batch(puzzles, rules, box, options)
    return Counts(_native.count_many(options, batch, limit).view(np.int64), limit)


def rate_many(
    puzzles: Puzzles,
    *,
    box: Box = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> NDArray[np.float64]:
    """Each rating, or NaN without exactly one solution.

    A puzzle that is too hard for an exact rating gets infinity, and `rate` gives its lower bound.

    >>> sc.rate_many(["1..4..1..1..4.2.", "12..34..21..43.."])
    array([1.2, nan])
    """
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    return _native.rate_many(options, _batch(puzzles, (), box, options)[0])


def canonical_many(
    puzzles: Puzzles,
    *,
    rules: Rules = (),
    box: Box = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Numbers:
    """The minlex form of each puzzle, as an array of (n, side, side).

    >>> len(np.unique(sc.canonical_many(["12..34..21..43..", "..43..12..34..21"]), axis=0))
    1
    """
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    batch, shape = _batch(puzzles, rules, box, options)
    if isinstance(batch, list):
        for index, own in enumerate(batch):
            if not fits_array(own, rules, box):
                raise ValueError(
                    f"puzzle {index}: an array cannot hold its rules, pencil marks or boxes;"
                    " give them as rules= and box=, or use canonical()"
                )
    return _native.canonical_many(options, batch).reshape(-1, *shape)


def _batch(
    puzzles: Puzzles, rules: Rules, box: Box, options: _native.Solver
) -> tuple[Batch, list[int]]:
    """The puzzles, and the shape of each one's array."""
    if isinstance(puzzles, str | bytes | Puzzle | Grid) or not isinstance(puzzles, Iterable):
        raise TypeError(f"expected an array or a list of puzzles, not {type(puzzles).__name__}")
    if getattr(puzzles, "ndim", 1) > 1:
        array = array_of(puzzles)
        if array.dtype.kind == "U":
            return _batch(list(array[:, 0] if array.shape[1] == 1 else array), rules, box, options)
        side = math.isqrt(math.prod(array.shape[1:]))
        if array.shape[1:] not in ((side, side), (side * side,)) or array.shape == (9, 9):
            raise ValueError(f"found a shape of {array.shape}, expected (n, side, side)")
        blank = native(Puzzle.empty(side, box=box, rules=rules), options)
        if not blank.is_standard:
            return _batch(list(array), rules, box, options)
        numbers = numbers_of(array.reshape(-1, side, side), side, ("puzzle", "row", "column"))
        return (numbers, blank), blank.array_shape

    rules, listed = rule_list(rules), list[_native.Puzzle]()
    for index, puzzle in enumerate(puzzles):
        options.check_time()
        try:
            listed.append(native(puzzle, options, rules, box))
            if listed[-1].side != listed[0].side:
                raise ValueError(f"found a side of {listed[-1].side}, expected {listed[0].side}")
            if listed[-1].array_shape != listed[0].array_shape:
                raise ValueError("its rows, columns or layers differ from those of the first")
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"puzzle {index}: {error}") from None
    return listed, listed[0].array_shape if listed else [9, 9]
