"""Sequences and counts that outgrow one machine. This needs ``pip install 'sudoku-chain[dask]'``.

Each task depends on its puzzle and its place alone, so a lost one is just run again. It takes one
thread, since Dask already runs a task on each core. Unread rules are checked once, on the client.
"""

import math
import time
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed, delayed
from dask.utils import parse_bytes

import sudoku_chain as sc

from ._arguments import Numbers, Rules, whole

__all__ = ["count", "solutions"]

# Dask's scheduler keeps every task in memory.
MAX_TASKS = 100_000
PARTS = 256


def solutions(
    puzzle: sc.PuzzleLike,
    start: int = 0,
    stop: int | None = None,
    *,
    rules: Rules = (),
    chunks: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> da.Array:
    """The ``lex`` sequence from index `start` up to `stop`, as a lazy array of (n, side, side).

    A chunk holds `chunks` grids, by default as many as Dask's ``array.chunk-size`` does. The length
    is counted now, within `timeout`.

    >>> import sudoku_chain.dask
    >>> array = sudoku_chain.dask.solutions("." * 81, 10**21, 10**21 + 1000, chunks=600)
    >>> array.chunks
    ((600, 400), (9,), (9,))
    >>> sc.rank("." * 81, array[999].compute()) - 10**21
    999
    """
    began = time.monotonic()
    own = sc.Puzzle(puzzle, rules=rules, ignore_unread=ignore_unread, timeout=timeout)
    if timeout is not None:
        timeout = max(0, timeout - (time.monotonic() - began))
    start = whole("start", start)
    each = sc.enumerate(own).take(0).shape[1:]
    if chunks is None:
        chunks = max(1, parse_bytes(dask.config.get("array.chunk-size")) // math.prod(each))
    chunks = whole("chunks", chunks, 1, 2**40)
    most = chunks * MAX_TASKS
    limit = start + most + 1 if stop is None else min(whole("stop", stop), start + most + 1)
    length = max(0, sc.count(own, limit=limit, timeout=timeout) - start)
    if length > most:
        raise ValueError(
            f"the sequence is too long for one array, which holds {most} grids in {MAX_TASKS}"
            " chunks; give a range, as start and stop"
        )
    lengths = [min(chunks, length - offset) for offset in range(0, length, chunks)] or [0]
    text = own.text("json")
    shape = (tuple(lengths), *((length,) for length in each))
    label = f"solutions-{tokenize(text, start, length, chunks)}"
    blank = da.empty((length, *each), chunks=shape, dtype=np.uint8, name=label)
    name = blank.name
    tasks: dict[Any, Any] = {(f"{name}-first", 0): (_first, text, None, start)}
    for number, size in enumerate(lengths):
        if number > 0:
            # Each chunk's first grid is found from an earlier one's. Clearing the lowest bit of its
            # number makes a shallow tree of them, in which no stretch is counted often.
            earlier = number & (number - 1)
            distance = (number - earlier) * chunks
            tasks[f"{name}-first", number] = (_first, text, (f"{name}-first", earlier), distance)
        tasks[(name, number, *(0 for _ in each))] = (_chunk, text, (f"{name}-first", number), size)
    # Unlike Array's constructor, this protocol also holds under ``array.query-planning``.
    rebuild, arguments = blank.__dask_postpersist__()
    array: da.Array = rebuild(tasks, *arguments)
    return array


def count(
    puzzle: sc.PuzzleLike,
    *,
    rules: Rules = (),
    shards: int | None = None,
    distinct: bool = False,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Delayed:
    """The number of solutions, lazily, as the sum over so many tasks as `shards` says.

    Each does a part of the work, or with `distinct` counts a shard. By default there are 256, or
    one for a classic puzzle of givens up to 9×9, which takes seconds at most. `timeout` covers all
    of them, from when Dask starts on the count.

    >>> import sudoku_chain.dask
    >>> sudoku_chain.dask.count("." * 16, rules="anti-knight", shards=4).compute()
    24
    """
    own = sc.Puzzle(puzzle, rules=rules, ignore_unread=ignore_unread, timeout=timeout)
    if shards is None:
        shards = PARTS if own.side > 9 or own.rules else 1
    shards = whole("shards", shards, 1, MAX_TASKS)
    part = delayed(_count, pure=True)
    text = own.text("json")
    deadline = None if timeout is None else delayed(_deadline)(timeout)
    parts = [part(text, (i + 1, shards), distinct, deadline, sc.__version__) for i in range(shards)]
    total: Delayed = delayed(sum, pure=True)(parts)
    return total


def _first(puzzle: str, earlier: sc.Grid | None, distance: int) -> sc.Grid | None:
    """The solution so far after an earlier one, or after the start."""
    skip = distance if earlier is None else distance - 1
    return next(_lex(puzzle, earlier, skip), None)


def _chunk(puzzle: str, first: sc.Grid | None, length: int) -> Numbers:
    rest = _lex(puzzle, first, None).take(max(0, length - 1))
    if first is None or length == 0:
        return rest
    cells = [
        cell for rows in (first.tolist(), *first.layers.values()) for row in rows for cell in row
    ]
    return np.concatenate([np.array(cells, np.uint8).reshape(1, *rest.shape[1:]), rest])


def _lex(puzzle: str, after: sc.Grid | None, skip: int | None) -> sc.Solutions:
    return sc.enumerate(puzzle, order="lex", after=after, skip=skip, threads=1, ignore_unread=True)


def _deadline(timeout: float) -> float:
    """By the wall clock, which is the only one that machines share."""
    return time.time() + timeout


def _count(
    puzzle: str, part: tuple[int, int], distinct: bool, deadline: float | None, version: str
) -> int:
    if version != sc.__version__:
        raise RuntimeError(
            f"a worker has sudoku-chain {sc.__version__} and the client {version},"
            " whose parts would not add up"
        )
    timeout = None if deadline is None else max(0, deadline - time.time())
    return sc.count(
        puzzle,
        shard=part if distinct else None,
        part=None if distinct else part,
        distinct=distinct,
        threads=1,
        ignore_unread=True,
        timeout=timeout,
    )
