"""Questions about a puzzle's sequence."""

from dataclasses import dataclass

import numpy as np

from . import _native
from ._arguments import Numbers, Order, Rules, one_of_n, seeded, solver, whole
from ._counts import Count
from ._grids import Grid, GridLike, PuzzleLike, as_grid, native, numbers_in


def solve(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    order: Order = "any",
    seed: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Grid | None:
    """The first solution in an order, or None if there is none.

    >>> sc.solve("1..4..1..1..4.2.")
    Grid('1234341221434321')
    """
    seed = seeded(seed) if order == "random" else 0
    options = solver(timeout, None, seed, order, ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    numbers = _native.solve(options, own)
    return None if numbers is None else as_grid(own, numbers)


def count(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    limit: int | None = None,
    shard: tuple[int, int] | None = None,
    part: tuple[int, int] | None = None,
    distinct: bool = False,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Count:
    """The number of solutions. It is exact, unless it reaches `limit` and stops there.

    The counts of the shards ``(1, n)`` to ``(n, n)`` add up to the whole, and so do those of the
    parts. A shard is a stretch of the sequence. A part is a share of the work, which is far quicker
    to count, but holds only within one release. If the time runs out, the error gives an estimate.

    >>> sc.count("." * 81)
    6670903752021072936960
    >>> sc.count("." * 81, rules=["anti-knight", "anti-king", "non-consecutive"])
    72
    """
    limit = None if limit is None else whole("limit", limit)
    shard = one_of_n("shard", shard)
    part = one_of_n("part", part)
    if part and (limit is not None or shard or distinct):
        raise ValueError("part cannot be combined with limit, shard or distinct")
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    number, is_exact = _native.count(options, own, limit, shard, part, bool(distinct))
    counted = Count(number)
    counted.is_exact = is_exact
    return counted


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A number of solutions and its 95% interval, as logarithms, since they may be past a float."""

    log10: float
    log10_interval: tuple[float, float]


def estimate(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    seed: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Estimate:
    """A quick estimate of the number of solutions.

    >>> round(sc.estimate("." * 81, seed=1).log10, 1)
    21.8
    """
    options = solver(timeout, None, seeded(seed), ignore_unread=ignore_unread)
    log10, low, high = _native.estimate(options, native(puzzle, options, rules))
    return Estimate(log10=log10, log10_interval=(low, high))


def rank(
    puzzle: PuzzleLike,
    grid: GridLike,
    *,
    rules: Rules = (),
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> int:
    """A solution's index in ``lex`` order, from 0.

    >>> sc.rank("12..34..21..43..", "1243341221344321")
    2
    """
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    return _native.rank(options, own, numbers_in(grid, own))


def sample(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    approximate: bool = False,
    seed: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Grid | None:
    """One solution, drawn exactly uniformly, or None if there is none.

    With `approximate` it comes from a random search, which is not uniform but never out of reach.

    >>> sc.sample("12..34..21..43..") in set(sc.enumerate("12..34..21..43.."))
    True
    """
    options = solver(timeout, None, seeded(seed), ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    numbers = _native.sample(options, own, 1, bool(approximate))
    return None if numbers is None else as_grid(own, numbers.tobytes())


def sample_many(
    puzzle: PuzzleLike,
    n: int,
    *,
    rules: Rules = (),
    approximate: bool = False,
    seed: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Numbers:
    """`n` independent draws as an array of (n, side, side), or none if there is no solution.

    >>> sc.sample_many("." * 81, 1000, seed=1).shape
    (1000, 9, 9)
    """
    options = solver(timeout, None, seeded(seed), ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    numbers = _native.sample(options, own, whole("n", n, most=2**48), bool(approximate))
    return (np.empty(0, np.uint8) if numbers is None else numbers).reshape(-1, *own.array_shape)
