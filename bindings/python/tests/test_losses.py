import numpy as np
import pytest

import sudoku_chain as sc

FOUR = "12..34..21..43.."
RULED = sc.Puzzle(FOUR, rules="anti-king")
MARKED = sc.candidates(FOUR)
TALL = sc.Puzzle("123456" + "." * 30, box=(3, 2))


@pytest.mark.parametrize(
    ("puzzle", "format", "loss"),
    [(RULED, "rows", "anti-king"), (MARKED, "csv", "pencil marks"), (TALL, "line", "boxes")],
)
def test_text_and_arrays_lose_nothing_unless_asked_to(puzzle, format, loss):
    with pytest.raises(ValueError, match=f"{loss}.*json.*lossy=True"):
        puzzle.text(format)
    with pytest.raises(TypeError, match="tolist"):
        np.array([puzzle])
    assert sc.Puzzle(puzzle.text(format, lossy=True)) == sc.Puzzle(puzzle.tolist()) != puzzle
    assert sc.Puzzle(puzzle.text()) == puzzle


def test_a_link_is_whole_or_refused():
    puzzle = sc.Puzzle(FOUR, rules="sum-line 5 r1c1 r1c2 r2c2 r2c3")
    with pytest.raises(ValueError, match="sum-line"):
        puzzle.text("fpuzzles", lossy=True)


def test_a_solution_loses_nothing():
    grid = sc.solve(TALL, order="lex")
    assert grid.text() == "".join(map(str, np.asarray(grid).flat))
    assert sc.solve_many([TALL]).shape == (1, 6, 6)


def test_arrays_of_puzzles_lose_only_what_the_call_names():
    with pytest.raises(ValueError, match=r"puzzle 0.*box="):
        sc.canonical_many([TALL])
    assert sc.canonical_many([TALL], box=(3, 2))[0].tolist() == sc.canonical(TALL).tolist()

    for options in ({"box": (3, 2)}, {"side": 4, "rules": ["diagonal"]}):
        pattern = sc.generate(seed=1, **options)
        with pytest.raises(ValueError, match="rules= and box="):
            sc.generate_many(2, pattern=pattern, seed=1)
        puzzles, _ = sc.generate_many(2, pattern=pattern, seed=1, **options)
        assert sc.count_many(puzzles, 2, rules=pattern.rules, box=pattern.box).tolist() == [1, 1]
