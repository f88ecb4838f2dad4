"""Puzzles that are the same but for the order of their lines and the names of their digits."""

from . import _native
from ._arguments import seeded, solver
from ._grids import Puzzle, PuzzleLike, as_puzzle, native


def canonical(
    puzzle: PuzzleLike, *, ignore_unread: bool = False, timeout: float | None = None
) -> Puzzle:
    """The minlex form, which just the equivalent puzzles share.

    >>> sc.canonical("12..34..21..43..")
    Puzzle('........12343412')
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return as_puzzle(_native.canonical(options, native(puzzle, options))[0])


def automorphisms(
    puzzle: PuzzleLike, *, ignore_unread: bool = False, timeout: float | None = None
) -> int:
    """The number of maps of cells that keep the puzzle, with some renaming of its digits.

    >>> sc.automorphisms("." * 81)
    3359232
    """
    options = solver(timeout, ignore_unread=ignore_unread)
    return _native.canonical(options, native(puzzle, options))[1]


def shuffle(
    puzzle: PuzzleLike,
    *,
    seed: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
) -> Puzzle:
    """An equivalent puzzle, by a uniformly random move among those that keep its rules.

    >>> sc.canonical(sc.shuffle("12..34..21..43.."))
    Puzzle('........12343412')
    """
    options = solver(timeout, None, seeded(seed), ignore_unread=ignore_unread)
    return as_puzzle(_native.shuffle(options, native(puzzle, options)))
