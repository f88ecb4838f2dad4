"""Checks of arguments, with errors that name them."""

import operator
import secrets
from collections.abc import Iterable
from numbers import Real
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from numpy.typing import NDArray

from . import _native

Numbers = NDArray[np.uint8]
Rules = str | Iterable[str]
Order = Literal["lex", "any", "random"]
Engine = Literal["auto", "plain", "relay"]
Symmetry = Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"]

MAX_SIDE = 128


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**128 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= (number := operator.index(value)) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def pair(name: str, value: Any, least: int, most: int) -> tuple[int, int] | None:
    if value is None:
        return None
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{name} must be a pair of integers, not {value!r}")
    return whole(name, value[0], least, most), whole(name, value[1], least, most)


def one_of_n(name: str, value: tuple[int, int] | None) -> tuple[int, int] | None:
    checked = pair(name, value, 1, 2**32 - 1)
    if checked and checked[0] > checked[1]:
        raise ValueError(f"{name} must be (i, n) with i from 1 to n, not {value!r}")
    return checked


def seconds(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if not timeout >= 0:
        raise ValueError(f"timeout must be 0 or more, not {timeout!r}")
    return float(timeout)


def rule_list(rules: Rules) -> list[str]:
    listed = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else list(rules)
    for rule in listed:
        if not isinstance(rule, str):
            raise TypeError(f"a rule must be text, such as 'anti-knight', not {rule!r}")
    return listed


def seeded(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, most=2**64 - 1)


def solver(
    timeout: float | None,
    threads: int | None = None,
    seed: int = 0,
    order: Order | None = None,
    engine: Engine = "auto",
    *,
    ignore_unread: bool = False,
) -> _native.Solver:
    """The options of one call. Its time runs from now, and covers reading too."""
    if order not in (None, *get_args(Order)):
        raise ValueError(f"order must be 'lex', 'any' or 'random', not {order!r}")
    count = 0 if threads is None else whole("threads", threads, 1, 4096)
    return _native.Solver(seconds(timeout), count, seed, order, engine, bool(ignore_unread))


def array_of(source: Any) -> NDArray[Any]:
    """None, masked cells and pandas' NA become 0, or "" among strings, as "0" can be a symbol."""
    try:
        masked = np.ma.asanyarray(source)
    except ValueError as error:
        raise ValueError("the rows, or the puzzles, differ in length") from error
    array = np.asarray(masked.filled("" if masked.dtype.kind == "U" else 0))
    if array.dtype != object:
        return array
    cells = masked.ravel().tolist()
    blank = "" if any(isinstance(cell, str) for cell in cells) else 0
    filled = [blank if cell is None or str(cell) in ("<NA>", "nan") else cell for cell in cells]
    return np.array(filled).reshape(array.shape)


def numbers_of(array: NDArray[Any], side: int, axes: tuple[str, ...]) -> bytes:
    """NaN, as pandas has it, is a blank. An error names its place along `axes`."""
    if array.dtype.kind not in "iuf":
        raise TypeError(f"cells must be integers, not {array.dtype}")
    if array.dtype.kind == "f":
        array = np.where(np.isnan(array), 0, array)
    if array.size and (array.dtype.kind == "f" or array.min() < 0 or array.max() > side):
        for place in np.argwhere(~np.isin(array, range(side + 1)))[:1]:
            where = ", ".join(f"{axis} {index}" for axis, index in zip(axes, place, strict=True))
            raise ValueError(f"{where}: found {array[tuple(place)]}, expected 0 to {side}")
    return array.astype(np.uint8, copy=False).tobytes()
