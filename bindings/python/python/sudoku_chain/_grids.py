"""Puzzles and grids, and how they are made from what users have."""

from __future__ import annotations

import functools
import json
import math
import os
import sys
import warnings
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import (
    MAX_SIDE,
    Numbers,
    Rules,
    array_of,
    numbers_of,
    pair,
    rule_list,
    solver,
    whole,
)

Format = Literal["line", "rows", "boxed", "csv", "json", "svg", "iss", "fpuzzles", "sudokupad"]
Form = Literal["line", "rows", "csv", "json", "xml", "iss", "fpuzzles", "killer", "sudokumaker"]


class _Square:
    """What puzzles and grids share."""

    __slots__ = ("_numbers", "_puzzle")
    _numbers: bytes
    _puzzle: _native.Puzzle

    @property
    def side(self) -> int:
        """The number of rows, of columns and of digits. Where they differ, the longer side."""
        return self._puzzle.side

    @property
    def digits(self) -> range:
        """What the digits count for. Cells hold their places in this, from 1, and 0 if blank.

        >>> sc.Puzzle(".Shape~4x4~0-3").digits
        range(0, 4)
        """
        least, greatest = self._puzzle.digits
        return range(least, greatest + 1)

    @property
    def layers(self) -> dict[str, list[list[int]]]:
        """The rows of each group of extra cells, by its name.

        >>> sc.solve(".Shape~4x4.Var~S~~1x2.Thermo~VS1~R1C1~R1C2~VS2").layers
        {'VS': [[1, 4]]}
        """
        layers = {}
        rest = self._numbers[math.prod(self._puzzle.size) :]
        for name, columns, length in self._puzzle.layers:
            own, rest = rest[:length], rest[length:]
            layers[name] = [list(own[at : at + columns]) for at in range(0, length, columns)]
        return layers

    @property
    def box(self) -> tuple[int, int] | None:
        """The rows and the columns of one box, or None in a Latin square."""
        return self._puzzle.box_size

    def text(self, format: Format = "line") -> str:
        raise NotImplementedError

    def tolist(self) -> list[list[int]]:
        """The rows of digits, without any rules or pencil marks."""
        return [list(row) for row in self._rows().tolist()]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self._rows(), dtype) if copy is False else np.array(self._rows(), dtype)

    def _rows(self) -> Numbers:
        size = self._puzzle.size
        return np.frombuffer(self._numbers, np.uint8, math.prod(size)).reshape(size)

    def __getitem__(self, key: Any) -> Any:
        part = self._rows()[key]
        return part if part.ndim else int(part)

    def __len__(self) -> int:
        return self._puzzle.size[0]

    def __repr__(self) -> str:
        text = str(self) if self._puzzle.has_usual_boxes else self.text("json")
        symbols = f", symbols={self._puzzle.alphabet!r}" if self._puzzle.alphabet else ""
        return f"{type(self).__name__}({text!r}{symbols})"

    def _repr_svg_(self) -> str:
        return self.text("svg")

    def __getstate__(self) -> dict[str, Any]:
        puzzle = self._puzzle
        text = puzzle.write("json", lossy=False)
        return {"puzzle": text, "symbols": puzzle.alphabet, "cells": self._numbers}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Its unread rules were checked when it was first read.
        self._puzzle = _only(state["puzzle"].encode(), None, _hints(symbols=state["symbols"]))
        self._numbers = state["cells"]


class Puzzle(_Square):
    """A partly filled grid, with its rules and any pencil marks. It never changes.

    `box` is the rows and columns of one box, where the usual ones are not meant. `symbols` is the
    alphabet, in order. `timeout` is for the search that tells whether unread rules matter.

    >>> puzzle = sc.Puzzle([[1, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [4, None, 2, None]])
    >>> puzzle == sc.Puzzle("1..4..1..1..4.2."), puzzle[3, 2], puzzle.clues
    (True, 2, 6)
    >>> sc.Puzzle(puzzle, rules="anti-knight").rules
    ('anti-knight',)
    """

    __slots__ = ()

    def __init__(
        self,
        source: PuzzleLike,
        *,
        rules: Rules = (),
        box: tuple[int, int] | None = None,
        symbols: str | None = None,
        ignore_unread: bool = False,
        timeout: float | None = None,
    ) -> None:
        options = solver(timeout, ignore_unread=ignore_unread)
        self._puzzle = native(source, options, rules, box, symbols)
        self._numbers = self._puzzle.numbers

    @classmethod
    def empty(
        cls, side: int | None = None, *, box: tuple[int, int] | None = None, rules: Rules = ()
    ) -> Puzzle:
        """The blank grid, 9×9 by default.

        >>> sc.count(sc.Puzzle.empty(4))
        288
        """
        if side is None:
            side = math.prod(pair("box", box, 1, MAX_SIDE) or (3, 3))
        side = whole("side", side, 1, MAX_SIDE)
        return cls(np.zeros((side, side), np.uint8), rules=rules, box=box)

    @property
    def rules(self) -> tuple[str, ...]:
        """The variant rules."""
        return tuple(self._puzzle.rules)

    def without_rules(self, rules: Rules) -> Puzzle:
        """The puzzle without these rules. It raises if it lacks one.

        >>> sc.Puzzle("12..34..21..43..", rules="anti-king").without_rules("anti-king")
        Puzzle('12..34..21..43..')
        """
        return as_puzzle(self._puzzle.without_rules(rule_list(rules)))

    @property
    def title(self) -> str | None:
        """Its title, if it has one. Only json, fpuzzles and sudokupad hold it."""
        return self._puzzle.credits[0]

    @property
    def author(self) -> str | None:
        """Who set it, if that is known."""
        return self._puzzle.credits[1]

    def with_credits(self, *, title: str | None = None, author: str | None = None) -> Puzzle:
        """The puzzle with another title or author. An empty one takes the old away.

        >>> sc.Puzzle.empty(4).with_credits(title="Week one").title
        'Week one'
        """
        return as_puzzle(self._puzzle.with_credits(title, author))

    @property
    def clues(self) -> int:
        """The number of givens."""
        return len(self._numbers) - self._numbers.count(0)

    @property
    def has_marks(self) -> bool:
        """Whether pencil marks narrow any blank."""
        return self._puzzle.has_marks

    @property
    def marks(self) -> NDArray[np.bool_]:
        """``marks[row, column, digit - 1]`` says whether that cell is allowed that digit.

        Such an array is a puzzle too.
        """
        return np.frombuffer(self._puzzle.marks(), np.bool_).reshape(*self._puzzle.array_shape, -1)

    def is_solved_by(self, grid: GridLike) -> bool:
        """Whether an answer is a solution. One that cannot be read is not.

        >>> sc.Puzzle("12..34..21..43..").is_solved_by("It is **1243 3421 2134 4312**.")
        True
        """
        try:
            if isinstance(grid, str):
                return self._puzzle.is_solved_by_text(grid)
            return self._puzzle.is_solved_by(numbers_in(grid, self._puzzle))
        except ValueError:
            return False

    def text(
        self, format: Format | None = None, *, lossy: bool = False, solution: GridLike | None = None
    ) -> str:
        """The puzzle in a format: by default a line if that holds all of it, and else JSON.

        A format that would lose its rules, pencil marks or boxes raises, unless `lossy` is set.
        ``json`` and ``sudokupad`` can hold its `solution` too.

        >>> sc.Puzzle("12..34..21..43..", rules="anti-king").text("line", lossy=True)
        '12..34..21..43..'
        """
        numbers = None if solution is None else numbers_in(solution, self._puzzle)
        return self._puzzle.write(format, bool(lossy), numbers)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if not fits_array(self._puzzle):
            raise TypeError(
                "an array cannot hold this puzzle's rules, pencil marks or boxes;"
                " tolist() gives its givens alone"
            )
        return super().__array__(dtype, copy)

    def __str__(self) -> str:
        return self.text()

    def __eq__(self, other: object) -> bool:
        return self._puzzle == other._puzzle if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._puzzle)


@functools.total_ordering
class Grid(_Square):
    """A completed grid. Grids of one shape are in lexicographic order.

    >>> grid = sc.Grid("1234341221434321")
    >>> np.asarray(grid)[1]
    array([3, 4, 1, 2], dtype=uint8)
    >>> print(grid.text("rows"))
    1 2 3 4
    3 4 1 2
    2 1 4 3
    4 3 2 1
    """

    __slots__ = ()

    def __init__(
        self,
        source: GridLike,
        *,
        rules: Rules = (),
        box: tuple[int, int] | None = None,
        symbols: str | None = None,
        ignore_unread: bool = False,
        timeout: float | None = None,
    ) -> None:
        options = solver(timeout, ignore_unread=ignore_unread)
        self._puzzle = native(source, options, rules, box, symbols)
        self._numbers = self._puzzle.numbers
        if not self._puzzle.is_solved_by(self._numbers):
            raise ValueError("the grid breaks its rules")

    def text(self, format: Format = "line") -> str:
        """The grid in a format, and in its puzzle's symbols."""
        return self._puzzle.write_solution(self._numbers, format)

    def __str__(self) -> str:
        return self.text()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self._numbers == other._numbers and self.box == other.box

    def __lt__(self, other: Grid) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self._numbers, self.box or ()) < (other._numbers, other.box or ())

    def __hash__(self) -> int:
        return hash(self._numbers)


PuzzleLike: TypeAlias = (
    Puzzle
    | Grid
    | str
    | os.PathLike[str]
    | ArrayLike
    | Sequence[Sequence[int | None]]
    | Mapping[str, Any]
)
GridLike: TypeAlias = PuzzleLike


def read(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    rules: Rules = (),
    side: int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    form: Form | None = None,
    errors: Literal["raise", "warn"] = "raise",
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> list[Puzzle]:
    r"""All puzzles of a path or an open file, whose form is told from its content.

    With ``errors="warn"``, an unreadable puzzle is left out with a warning, and so is one that is
    refused for its unread rules. `timeout` is for the searches that tell whether those matter.

    >>> import io
    >>> sc.read(io.StringIO("id,puzzle\n7,1..4..1..1..4.2.\n"))
    [Puzzle('1..4..1..1..4.2.')]
    """
    if errors not in ("raise", "warn"):
        raise ValueError(f"errors must be 'raise' or 'warn', not {errors!r}")
    options = solver(timeout, ignore_unread=ignore_unread)
    text = file.read() if hasattr(file, "read") else Path(file).read_bytes()
    name = getattr(file, "name", "the file") if hasattr(file, "read") else os.fspath(file)
    hints = _hints(rules, side, box, symbols, form) | {"file_name": str(name)}
    encoded = text.encode() if isinstance(text, str) else text
    puzzles = []
    for item in _native.read(options, encoded, hints, sys.maxsize):
        if not isinstance(item, str):
            puzzles.append(as_puzzle(item))
        elif errors == "raise":
            raise ValueError(f"{name}: {item}")
        else:
            warnings.warn(f"{name}: {item}", stacklevel=2)
    return puzzles


def as_puzzle(own: _native.Puzzle) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._puzzle, puzzle._numbers = own, own.numbers
    return puzzle


def as_grid(puzzle: _native.Puzzle, numbers: bytes) -> Grid:
    """The numbers must solve the puzzle."""
    grid = Grid.__new__(Grid)
    grid._puzzle, grid._numbers = puzzle, numbers
    return grid


def numbers_in(grid: GridLike, puzzle: _native.Puzzle) -> bytes:
    """Reads a grid in the shape and the symbols of a puzzle."""
    if isinstance(grid, _Square):
        return grid._numbers
    if not puzzle.is_standard:
        if isinstance(grid, str):
            return puzzle.numbers_in(grid)
        least, greatest = puzzle.digits
        return numbers_of(array_of(grid).ravel(), greatest - least + 1, ("cell",))
    box = puzzle.box_size
    # It is held to the puzzle's rules, so its own do not matter.
    options = solver(None, ignore_unread=True)
    return native(grid, options, () if box else "latin", box, puzzle.alphabet).numbers


def fits_array(own: _native.Puzzle, rules: Rules = (), box: tuple[int, int] | None = None) -> bool:
    """Whether the array of its givens is the same puzzle, under the rules and box of a call."""
    try:
        bare = _native.Puzzle(own.numbers, pair("box", box, 1, MAX_SIDE), rule_list(rules), None)
    except ValueError:
        return False
    return not own.has_marks and bare.box_size == own.box_size and {*bare.rules} == {*own.rules}


def native(
    source: PuzzleLike,
    options: _native.Solver,
    rules: Rules = (),
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> _native.Puzzle:
    if isinstance(source, Puzzle) and box is None and symbols is None:
        return source._puzzle.with_rules(rule_list(rules))
    hints = _hints(rules, None, box, symbols)
    if isinstance(source, _Square):
        hints["symbols"] = symbols or source._puzzle.alphabet
        return _only(source.text("json").encode(), options, hints)
    if isinstance(source, str):
        return _only(source.encode(), options, hints)
    if isinstance(source, bytes):
        return _only(source, options, hints)
    if isinstance(source, os.PathLike):
        return _only(Path(source).read_bytes(), options, hints | {"file_name": source})
    if isinstance(source, Mapping):
        return _through_json(dict(source), options, hints)

    array = array_of(source)
    if array.dtype.kind == "U":
        return _through_json(array.tolist(), options, hints)
    if array.ndim == 0:
        raise TypeError(f"a puzzle must be text, lists or an array, not {type(source).__name__}")
    if array.dtype == bool and array.shape == 3 * array.shape[:1]:
        marks = [[np.flatnonzero(cell) + 1 for cell in row] for row in array]
        record = {"grid": np.zeros(array.shape[1:], int), "marks": marks}
        return _through_json(record, options, hints | {"side": len(array)})
    side = math.isqrt(array.size)
    if array.shape not in ((side, side), (side * side,)) or not 0 < side <= MAX_SIDE:
        raise ValueError(f"found a shape of {array.shape}, expected a square up to {MAX_SIDE}")
    numbers = numbers_of(array.reshape(side, side), side, ("row", "column"))
    return _native.Puzzle(numbers, hints["box_size"], hints["rules"], symbols)


def _through_json(value: Any, options: _native.Solver, hints: dict[str, Any]) -> _native.Puzzle:
    return _only(json.dumps(value, default=_listed).encode(), options, hints)


def _listed(part: Any) -> Any:
    """What JSON lacks, as lists and numbers."""
    if isinstance(part, Set):
        return list(part)
    if (listed := array_of(part).tolist()) is part:
        raise TypeError(f"a puzzle's record cannot hold {type(part).__name__}")
    return listed


def _hints(
    rules: Rules = (),
    side: int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    form: Form | None = None,
) -> dict[str, Any]:
    return {
        "rules": rule_list(rules),
        "side": None if side is None else whole("side", side, 1, MAX_SIDE),
        "box_size": pair("box", box, 1, MAX_SIDE),
        "symbols": symbols,
        "form": form,
        "file_name": None,
    }


def _only(text: bytes, options: _native.Solver | None, hints: dict[str, Any]) -> _native.Puzzle:
    first, *others = _native.read(options, text, hints, 2)
    if isinstance(first, str):
        raise ValueError(first)
    for other in others:
        raise ValueError(other if isinstance(other, str) else "found a second puzzle; use read()")
    return first
