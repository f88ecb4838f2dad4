"""Every solution of a Sudoku, lazily and in order, from a chain of coroutines.

>>> import sudoku_chain as sc
>>> for solution in sc.enumerate("12..34..21..43.."):
...     print(solution)
1234341221434321
1234342121434312
1243341221344321
1243342121344312

A puzzle is text in any form, a path, nested lists, an array or a `Puzzle`. Most functions share
these options:

rules
    More variant rules, such as ``["anti-knight", "cage 10 r1c1 r1c2"]``.
ignore_unread
    Answer under the rules that were read, though the text has others, such as prose. Without it
    that raises `ValueError`, unless the puzzle has one solution already.
timeout
    Seconds, after which the call raises `TimeoutError`.
threads
    All cores by default. No result depends on it.
seed
    Within a release, the same seed gives the same results. Without one, each call differs.

A cell is a pair of its row and its column, from 0. A digit is a number from 1, and 0 is a blank.
Bad input raises `ValueError` or `TypeError`. Every search releases the GIL, and stops at Ctrl-C.
"""

from . import _native
from ._arguments import Engine, Order, Symmetry
from ._bulk import canonical_many, count_many, rate_many, solve_many
from ._counts import Count, Counts
from ._generate import PuzzleKind, generate, generate_many, generate_puzzles
from ._grids import Form, Format, Grid, GridLike, Puzzle, PuzzleLike, read
from ._questions import Estimate, count, estimate, rank, sample, sample_many, solve
from ._setting import (
    Deduced,
    Difficulty,
    Rated,
    Step,
    Verdict,
    candidate_counts,
    candidate_counts_of,
    candidates,
    candidates_of,
    check,
    deduce,
    minimize,
    minimize_rules,
    rate,
    redundant_clues,
    redundant_rules,
)
from ._solutions import Solutions, enumerate
from ._symmetry import automorphisms, canonical, shuffle

__version__ = _native.VERSION

__all__ = [
    "Count",
    "Counts",
    "Deduced",
    "Difficulty",
    "Engine",
    "Estimate",
    "Form",
    "Format",
    "Grid",
    "GridLike",
    "Order",
    "Puzzle",
    "PuzzleKind",
    "PuzzleLike",
    "Rated",
    "Solutions",
    "Step",
    "Symmetry",
    "Verdict",
    "automorphisms",
    "candidate_counts",
    "candidate_counts_of",
    "candidates",
    "candidates_of",
    "canonical",
    "canonical_many",
    "check",
    "count",
    "count_many",
    "deduce",
    "enumerate",
    "estimate",
    "generate",
    "generate_many",
    "generate_puzzles",
    "minimize",
    "minimize_rules",
    "rank",
    "rate",
    "rate_many",
    "read",
    "redundant_clues",
    "redundant_rules",
    "sample",
    "sample_many",
    "shuffle",
    "solve",
    "solve_many",
]

# Pickles name these, and must open whatever becomes of the private modules.
for _public in (Count, Counts, Deduced, Estimate, Grid, Puzzle, Rated, Solutions, Step, Verdict):
    _public.__module__ = __name__
