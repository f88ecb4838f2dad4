"""The lazy sequence."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _native
from ._arguments import Engine, Numbers, Order, Rules, one_of_n, seconds, seeded, solver, whole
from ._grids import Grid, GridLike, PuzzleLike, as_grid, as_puzzle, native, numbers_in


class Solutions(Iterator[Grid]):
    """The iterator that `enumerate` gives. Any thread may use it, and so may a forked child.

    In ``lex`` order it can be pickled and copied. What a call has found when a time-out or Ctrl-C
    ends it stays for the next.
    """

    def __init__(
        self, puzzle: _native.Puzzle, chain: _native.Chain, options: dict[str, Any]
    ) -> None:
        self._puzzle, self._chain, self._options = puzzle, chain, options

    def __next__(self) -> Grid:
        numbers = self._chain.next()
        if numbers is None:
            raise StopIteration
        return as_grid(self._puzzle, numbers)

    def take(self, n: int, *, timeout: float | None = None) -> Numbers:
        """The next `n` solutions, or all that are left, as one array of (n, side, side).

        There must be memory for `n`, so for all of a sequence, `count` it first. With
        layers, each solution is flat: its grid, and then each layer.

        >>> solutions = sc.enumerate(sc.Puzzle.empty(4))
        >>> solutions.take(200).shape, solutions.take(200).shape
        ((200, 4, 4), (88, 4, 4))
        """
        shape = self._puzzle.array_shape
        grids = np.empty((whole("n", n), *shape), np.uint8)
        found = self._chain.fill(grids.reshape(-1), seconds(timeout))
        grids.resize((found, *shape), refcheck=False)
        return grids

    def __getstate__(self) -> dict[str, Any]:
        if not self._chain.is_lex:
            raise TypeError("only an iterator in 'lex' order can be pickled")
        state = {**self._options, "puzzle": as_puzzle(self._puzzle), "order": "lex"}
        last = self._chain.last()
        return {**state, "skip": None, "after": as_grid(self._puzzle, last)} if last else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(enumerate(**state)))


def enumerate(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    order: Order | None = None,
    skip: int | None = None,
    after: GridLike | None = None,
    shard: tuple[int, int] | None = None,
    distinct: bool = False,
    engine: Engine = "auto",
    seed: int | None = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Solutions:
    """Every solution, lazily.

    order
        ``lex``, the default up to 9×9, is the same in every release. ``any``, the default above,
        is the quickest. ``random`` is varied, but not uniform as `sample` is.
    skip, after, shard
        Start at an index, start after a solution, or take part ``(i, n)``, with i from 1.
    distinct
        Only the least of the solutions that the puzzle's symmetries turn into each other.
    timeout
        For the whole iteration, from this call on. `take` has one for a single call.

    `skip`, `after`, `shard` and `distinct` combine, and all are in ``lex`` order. Above 9×9,
    `skip` and `after` alone need ``order="lex"``, as does the run that they continue.

    >>> next(sc.enumerate(sc.Puzzle.empty(), skip=10**21))
    Grid('248637195569142873173859246951723684326498517487516932794261358615384729832975461')
    >>> len(list(sc.enumerate(sc.Puzzle.empty(6), distinct=True)))
    49
    """
    seed = seeded(seed) if order == "random" else 0
    options = solver(timeout, threads, seed, order, engine, ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    shard = one_of_n("shard", shard)
    skip = None if skip is None else whole("skip", skip)
    start = None if after is None else numbers_in(after, own)
    if order in ("any", "random") and (skip is not None or start or shard or distinct):
        raise ValueError(f"skip, after, shard and distinct need order='lex', not {order!r}")
    chain = _native.Chain(options, own, skip, start, shard, bool(distinct))
    after = as_grid(own, start) if start else None
    kept = {"skip": skip, "after": after, "shard": shard, "distinct": distinct, "threads": threads}
    return Solutions(own, chain, kept)
