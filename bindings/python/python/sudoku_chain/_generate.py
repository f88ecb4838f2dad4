"""Puzzles to order."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _native
from ._arguments import (
    MAX_SIDE,
    Numbers,
    Rules,
    Symmetry,
    array_of,
    pair,
    rule_list,
    seeded,
    solver,
    whole,
)
from ._grids import Puzzle, PuzzleLike, as_puzzle, fits_array, native
from ._setting import Difficulty

if TYPE_CHECKING:
    from typing_extensions import Unpack

PuzzleKind = Literal[
    "killer", "jigsaw", "thermo", "arrow", "kropki", "whisper", "renban", "sandwich", "samurai"
]


class Recipe(TypedDict, total=False):
    draft: PuzzleLike
    kind: PuzzleKind | Iterable[PuzzleKind]
    side: int
    box: tuple[int, int]
    rules: Rules
    clues: int | tuple[int, int]
    rating: float | tuple[float, float]
    difficulty: Difficulty
    pattern: PuzzleLike
    solution_count: int
    symmetry: Symmetry


def generate(
    *,
    seed: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
    **recipe: "Unpack[Recipe]",
) -> Puzzle:
    """A puzzle: by default a minimal 9×9 with one solution. All of these combine:

    draft
        A puzzle whose rules, givens and pencil marks it keeps.
    kind
        A variant whose rules are made too, or several: ``killer``, ``jigsaw``, ``thermo``,
        ``arrow``, ``kropki``, ``whisper``, ``renban``, ``sandwich`` or ``samurai``.
    side, box, rules
        As for `Puzzle.empty`.
    clues
        A number, or the fewest and the most.
    rating, difficulty
        A rating, or the lowest and the highest, which may be ``math.inf``; or else ``easy``,
        ``medium``, ``hard`` or ``expert``.
    pattern
        A puzzle or an array of booleans, with a given or True just where a clue is to stand.
    solution_count
        Exactly so many solutions.
    symmetry
        ``rotate180``, ``rotate90``, ``mirror``, ``flip`` or ``diagonal``.

    What is known to be impossible raises `ValueError`, and a search that gives up `RuntimeError`.

    >>> puzzle = sc.generate(clues=30, difficulty="hard", symmetry="rotate180", seed=1)
    >>> puzzle.clues, sc.rate(puzzle).difficulty
    (30, 'hard')
    >>> sc.generate(kind="killer", seed=1).clues
    0
    """
    options = solver(timeout, 1, seeded(seed), ignore_unread=ignore_unread)
    return as_puzzle(_native.generate(options, _request(recipe, options), 1, False)[0])


def generate_puzzles(
    n: int,
    *,
    distinct: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
    **recipe: "Unpack[Recipe]",
) -> list[Puzzle]:
    """`n` puzzles as `generate` makes them, on all cores. Unlike arrays, each has its own rules.

    >>> killers = sc.generate_puzzles(10, kind="killer", difficulty="easy", seed=1)
    >>> sc.solve_many(killers).shape
    (10, 9, 9)
    """
    options = solver(timeout, threads, seeded(seed), ignore_unread=ignore_unread)
    n = whole("n", n, most=2**48)
    made = _native.generate(options, _request(recipe, options), n, bool(distinct))
    _check_count(len(made), n)
    return list(map(as_puzzle, made))


def generate_many(
    n: int,
    *,
    distinct: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    ignore_unread: bool = False,
    timeout: float | None = None,
    **recipe: "Unpack[Recipe]",
) -> tuple[Numbers, Numbers]:
    """`n` puzzles as `generate` makes them, and their solutions, as arrays of (n, side, side).

    With `distinct`, no two are equivalent. Arrays hold no rules or boxes, so those of a `pattern`
    must be given as `rules` and `box` too.

    >>> puzzles, solutions = sc.generate_many(100, clues=(40, 45), distinct=True, seed=1)
    >>> np.array_equal(sc.solve_many(puzzles), solutions)
    True
    """
    options = solver(timeout, threads, seeded(seed), ignore_unread=ignore_unread)
    n = whole("n", n, most=2**48)
    # They are used twice, and may be an iterator.
    recipe["rules"] = rule_list(recipe.get("rules") or ())
    request = _request(recipe, options)
    if request["kinds"] or not fits_array(request["draft"], recipe["rules"], recipe.get("box")):
        raise ValueError(
            "an array cannot hold a puzzle's own rules, pencil marks or boxes;"
            " give the rules and boxes as rules= and box=, or use generate_puzzles()"
        )
    made = _native.generate_arrays(options, request, n, bool(distinct))
    puzzles, solutions = (part.reshape(-1, *request["draft"].array_shape) for part in made)
    _check_count(len(puzzles), n)
    return puzzles, solutions


def _check_count(made: int, wanted: int) -> None:
    if made < wanted:
        raise RuntimeError(f"there seem to be only {made} such puzzles that are distinct")


def _request(recipe: Recipe, options: _native.Solver) -> dict[str, Any]:
    for name in recipe.keys() - Recipe.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    given: dict[str, Any] = {name: value for name, value in recipe.items() if value is not None}
    if "rating" in given and "difficulty" in given:
        raise ValueError("give either rating or difficulty")
    side, box, rules = given.get("side"), given.get("box"), given.get("rules", ())
    pattern = given.get("pattern")
    if not isinstance(pattern, Puzzle | None) and array_of(pattern).dtype == bool:
        pattern = array_of(pattern).astype(int)
    pattern = None if pattern is None else native(pattern, options, rules, box)
    if "draft" in given:
        draft = native(given["draft"], options, rules, box)
    else:
        draft = pattern or native(Puzzle.empty(side, box=box, rules=rules), options)
    if side not in (None, draft.side):
        raise ValueError(f"the pattern or the draft has a side of {draft.side}, not {side}")
    kinds = given.get("kind", ())
    rating = _ends(given.get("rating"))
    if rating is not None and len(rating) != 2:
        raise TypeError(f"rating must be a number or a pair of them, not {rating!r}")
    return {
        "draft": draft,
        "pattern": pattern,
        "has_draft": "draft" in given,
        "kinds": kinds.split(",") if isinstance(kinds, str) else list(map(str, kinds)),
        "clues": pair("clues", _ends(given.get("clues")), 0, MAX_SIDE**2),
        "rating": rating and tuple(map(str, rating)),
        "difficulty": str(given["difficulty"]) if "difficulty" in given else None,
        "symmetry": str(given.get("symmetry", "none")),
        "solution_count": whole("solution_count", given.get("solution_count", 1), 1, 2**32 - 1),
    }


def _ends(value: Any) -> Any:
    """One value is both ends of its range."""
    return value if value is None or isinstance(value, tuple | list) else (value, value)
