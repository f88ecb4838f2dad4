"""A setter's questions."""

import json
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

from . import _native
from ._arguments import Rules, Symmetry, solver
from ._grids import Grid, Puzzle, PuzzleLike, as_grid, as_puzzle, native

Cell = tuple[int, int]
Difficulty = Literal["easy", "medium", "hard", "expert"]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` finds. It is true if the puzzle has exactly one solution."""

    status: Literal["unique", "multiple", "none"]
    reason: str
    """A sentence, which counts rows and columns from 1."""
    solutions: tuple[Grid, ...] = field(repr=False)
    """None, the one, or two of them."""
    contradiction: tuple[Cell, ...] = field(repr=False)
    """For ``none``, a minimal set of givens that contradict each other and these rules."""
    contradicting_rules: tuple[str, ...] = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "unique"


def check(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Verdict:
    """Whether a puzzle has exactly one solution, and if not, why.

    >>> sc.check("1..4..1..1..4.2.")
    Verdict(status='unique', reason='6 clues')
    >>> sc.check("1..4..1..1..4.2.", rules="cage 4 r1c1 r1c2").contradicting_rules
    ('cage 4 r1c1 r1c2',)
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    text, reason = _native.check(options, own)
    answer = json.loads(text)
    found = answer.get("solutions", [])
    layers = answer.get("solution_layers", [{}, {}])
    if "solution" in answer:
        found, layers = [answer["solution"]], [answer.get("solution_layers", {})]
    grids = [chain(rows, *extra.values()) for rows, extra in zip(found, layers, strict=False)]
    return Verdict(
        status=answer["status"],
        reason=reason,
        solutions=tuple(as_grid(own, b"".join(map(bytes, rows))) for rows in grids),
        contradiction=tuple(map(_cell, answer.get("contradiction", []))),
        contradicting_rules=tuple(answer.get("contradicting_rules", [])),
    )


def candidates(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Puzzle | None:
    """The puzzle whose `marks` are the digits that each cell takes in some solution, if any.

    >>> sc.candidates("12..34..21..43..").marks[0, 2]
    array([False, False,  True,  True])
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    marks = _native.candidates(options, native(puzzle, options, rules))
    return None if marks is None else as_puzzle(marks)


def candidate_counts(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> dict[Cell, dict[int, int]]:
    """For each blank, the number of solutions behind each digit that has any.

    >>> sc.candidate_counts("12..34..21..43..")[0, 2]
    {3: 2, 4: 2}
    """
    counts: dict[Cell, dict[int, int]] = {}
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    own = native(puzzle, options, rules)
    for row, column, digit, count in _native.candidate_counts(options, own):
        counts.setdefault((row, column), {})[digit] = count
    return counts


def candidates_of(
    puzzle: PuzzleLike,
    rule: str,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> list[int]:
    """The numbers that can stand for the ``?`` in a new rule, and leave a solution.

    >>> sc.candidates_of("1...............", "cage ? r1c2 r1c3")
    [5, 6, 7]
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return _native.candidates_of(options, native(puzzle, options, rules), rule)


def candidate_counts_of(
    puzzle: PuzzleLike,
    rule: str,
    *,
    rules: Rules = (),
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> dict[int, int]:
    """As `candidates_of`, with the number of solutions that each leaves.

    >>> sc.candidate_counts_of("1...............", "cage ? r1c2 r1c3")
    {5: 24, 6: 24, 7: 24}
    """
    options = solver(timeout, threads, ignore_unread=ignore_unread)
    return dict(_native.candidate_counts_of(options, native(puzzle, options, rules), rule))


def redundant_clues(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> list[Cell]:
    """The givens of a puzzle with one solution that could each be left out.

    >>> len(sc.redundant_clues("1234341221434321"))
    16
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return _native.redundant_clues(options, native(puzzle, options, rules))


def redundant_rules(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> list[str]:
    """The rules of a puzzle with one solution that could each be left out.

    >>> sc.redundant_rules("1..4..1..1..4.2.", rules="cage 3 r1c1 r1c2")
    ['cage 3 r1c1 r1c2']
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return _native.redundant_rules(options, native(puzzle, options, rules))


def minimize_rules(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Puzzle:
    """A puzzle that has one solution, without its redundant rules.

    >>> sc.minimize_rules("1..4..1..1..4.2.", rules="cage 3 r1c1 r1c2")
    Puzzle('1..4..1..1..4.2.')
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return as_puzzle(_native.minimize_rules(options, native(puzzle, options, rules)))


def minimize(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    symmetry: Symmetry = "none",
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Puzzle:
    """A puzzle that has one solution, without its redundant clues.

    >>> sc.minimize("1234341221434321", symmetry="rotate180")
    Puzzle('.....412214.....')
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return as_puzzle(_native.minimize(options, native(puzzle, options, rules), symmetry))


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of `deduce` or `rate`. `str` gives its sentence."""

    technique: str
    rating: float | None
    """Only `rate` gives one."""
    text: str
    rule: str | None = None
    """The variant rule that it goes by."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Deduced:
    """How far `deduce` gets."""

    status: Literal["solved", "stuck", "impossible"]
    reached: Puzzle = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)


def deduce(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Deduced:
    """The steps of simple logic, under any rules.

    >>> print(*sc.deduce("123434122143432.").steps)
    r4c4 is 1: the only candidate left there
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    text, reached = _native.deduce(options, native(puzzle, options, rules))
    answer = json.loads(text)
    return Deduced(status=answer["status"], reached=as_puzzle(reached), steps=_steps(answer))


@dataclass(frozen=True, kw_only=True)
class Rated:
    """A rating on Sudoku Explainer's scale. `float` gives its number."""

    rating: float
    difficulty: Difficulty
    hardest: str
    """The technique of the hardest step."""
    is_exact: bool
    """If not, the puzzle needs nested chains, and the rating is a lower bound."""
    steps: tuple[Step, ...] = field(repr=False)

    def __float__(self) -> float:
        return self.rating


def rate(
    puzzle: PuzzleLike,
    *,
    rules: Rules = (),
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Rated:
    """How hard a puzzle with one solution is for a person, under any rules.

    >>> sc.rate("1..4..1..1..4.2.")
    Rated(rating=1.2, difficulty='easy', hardest='hidden single in a box', is_exact=True)
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    answer = json.loads(_native.rate(options, native(puzzle, options, rules)))
    return Rated(
        rating=answer["rating"],
        difficulty=answer["difficulty"],
        hardest=answer["hardest"],
        is_exact=answer["status"] == "rated",
        steps=_steps(answer),
    )


def _steps(answer: dict[str, Any]) -> tuple[Step, ...]:
    return tuple(
        Step(
            technique=step["technique"],
            rating=step.get("rating"),
            text=step["text"],
            rule=step.get("rule"),
        )
        for step in answer["steps"]
    )


def _cell(name: str) -> Cell:
    row, column = name[1:].split("c")
    return int(row) - 1, int(column) - 1
