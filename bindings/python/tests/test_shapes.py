"""Shapes beyond the standard square."""

import pickle

import numpy as np
import pytest

import sudoku_chain as sc
import sudoku_chain.dask

LAYERED = ".Shape~4x4.~R1C1_1~R1C2_2~R1C3_3~R2C1_3~R3C1_2~R3C3_4.Var~S~~1x2.Thermo~R1C2~VS1~VS2"
WIDE = ".Shape~2x3~0-2.Thermo~R1C1~R1C2~R1C3"


def test_extra_cells_are_part_of_every_answer():
    grids = list(sc.enumerate(LAYERED))
    assert {str(grid.layers) for grid in grids} == {"{'VS': [[3, 4]]}"}
    assert sc.count(LAYERED) == len(grids) > 0
    flat = sc.enumerate(LAYERED).take(len(grids))
    assert flat.shape == (len(grids), 18)
    assert flat[0].tolist() == [*np.asarray(grids[0]).ravel(), 3, 4]
    assert set(sc.check(LAYERED).solutions) <= set(grids)
    assert sc.sample(LAYERED) in grids
    assert pickle.loads(pickle.dumps(grids[-1])).layers == grids[-1].layers
    assert (sudoku_chain.dask.solutions(LAYERED, chunks=1).compute() == flat).all()
    for form in (grids[-1], str(grids[-1]), flat[-1]):
        assert sc.rank(LAYERED, form) == len(grids) - 1


def test_a_rectangle_with_digits_from_zero():
    puzzle = sc.Puzzle(WIDE)
    assert (len(puzzle), puzzle.digits, puzzle.marks.shape) == (2, range(3), (2, 3, 3))
    assert [str(grid) for grid in sc.enumerate(puzzle)] == ["012120", "012201"]
    assert sc.solve_many([puzzle]).tolist() in ([[[1, 2, 3], [2, 3, 1]]], [[[1, 2, 3], [3, 1, 2]]])
    assert sc.Puzzle(puzzle.text()) == sc.Puzzle(puzzle.text("iss")) == puzzle
    assert puzzle.is_solved_by("012 201")


def test_rules_make_a_shape():
    assert sc.count(sc.Puzzle.empty(4, rules=["grid 1 3", "digits 1 2", "raw-grid"])) == 8
    with pytest.raises(ValueError, match="differ from those of the first"):
        sc.solve_many([".Shape~4x4", LAYERED])
