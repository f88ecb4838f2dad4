import copy
import io
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import sudoku_chain as sc

LINE, SOLVED = "1..4..1..1..4.2.", "1234341221434321"
ROWS = np.array([int(symbol) for symbol in LINE.replace(".", "0")]).reshape(4, 4)
TWELVE = np.zeros((12, 12), int)


@pytest.mark.parametrize(
    "source",
    [
        LINE,
        LINE.encode("utf-16"),
        "1 . . 4\n. . 1 .\n. 1 . .\n4 . 2 .",
        ROWS,
        ROWS.ravel(),
        np.asfortranarray(ROWS, ">u2"),
        np.where(ROWS, ROWS, np.nan),
        np.ma.masked_equal(np.where(ROWS, ROWS, -1), -1),
        [[cell or None for cell in row] for row in ROWS.tolist()],
        [list(LINE[start : start + 4]) for start in range(0, 16, 4)],
        list(np.ma.masked_equal(np.where(ROWS, ROWS, 3), 3)),
        np.array(LINE),
        {"id": 7, "puzzle": ROWS, "rules": set()},
        sc.Puzzle(LINE),
    ],
)
def test_every_form_of_a_puzzle(source):
    assert [str(grid) for grid in sc.enumerate(source)] == [SOLVED]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: sc.solve("." * 80), ValueError, "80 cells"),
        (lambda: sc.solve(f"{LINE}\n{LINE}"), ValueError, "second puzzle"),
        (lambda: sc.solve(""), ValueError, "no puzzle"),
        (lambda: sc.solve(None), TypeError, "NoneType"),
        (lambda: sc.solve([]), ValueError, "(0,)"),
        (lambda: sc.solve(ROWS[:3]), ValueError, "(3, 4)"),
        (lambda: sc.solve([[1, 2], [1]]), ValueError, "differ in length"),
        (lambda: sc.solve(ROWS + 256), ValueError, "row 0, column 0: found 257"),
        (lambda: sc.solve(ROWS - 1), ValueError, "row 0, column 1: found -1"),
        (lambda: sc.solve(ROWS / 2), ValueError, "found 0.5"),
        (lambda: sc.solve(ROWS > 0), TypeError, "bool"),
        (lambda: sc.solve([[10**30] * 4] * 4), TypeError, "integers"),
        (lambda: sc.solve(np.zeros((5, 5), int)), ValueError, "5"),
        (lambda: sc.solve(LINE, rules="knightly"), ValueError, "knightly"),
        (lambda: sc.solve(LINE, rules=[3]), TypeError, "a rule"),
        (lambda: sc.solve(LINE, timeout=float("nan")), ValueError, "timeout"),
        (lambda: sc.enumerate(LINE, order="RANDOM"), ValueError, "RANDOM"),
        (lambda: sc.enumerate(LINE, order="any", skip=1), ValueError, "lex"),
        (lambda: sc.enumerate(LINE, skip=-1), ValueError, "skip"),
        (lambda: sc.enumerate(LINE, shard=(0, 2)), ValueError, "shard"),
        (lambda: sc.enumerate(LINE, after="1243341221344321"), ValueError, "not a solution"),
        (lambda: sc.enumerate(LINE).take(1.5), TypeError, "n must"),
        (lambda: sc.enumerate(LINE).take(10**15), MemoryError, "allocate"),
        (lambda: sc.rank(LINE, "1243341221344321"), ValueError, "not a solution"),
        (lambda: sc.rate("." * 16), ValueError, "more than one"),
        (lambda: sc.Grid(LINE), ValueError, "r1c2"),
        (lambda: sc.Puzzle(TWELVE, box=(2, 2)), ValueError, "144"),
        (lambda: sc.generate(clues=16), ValueError, "17"),
        (lambda: sc.generate(rating=4.25), ValueError, "4.25"),
        (lambda: sc.generate(clues=(40, 30)), ValueError, "reversed"),
        (lambda: sc.generate(rating=(1, 2, 3)), TypeError, "a pair"),
        (lambda: sc.generate_many(10**14), MemoryError, "so many grids"),
        (lambda: sc.solve({"grid": LINE, "by": object()}), TypeError, "hold object"),
        (lambda: sc.generate(clue=30), TypeError, "clue"),
        (lambda: sc.generate_many(40, side=4, distinct=True, seed=1), RuntimeError, "only 36"),
        (lambda: sc.solve_many(LINE), TypeError, "list of puzzles"),
        (lambda: sc.solve_many([LINE, LINE[1:]]), ValueError, "puzzle 1:"),
        (lambda: sc.solve_many([LINE, TWELVE]), ValueError, "puzzle 1: found a side of 12"),
        (lambda: sc.solve_many(np.stack([ROWS, ROWS, ROWS * 2])), ValueError, "puzzle 2, row 0"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()


@pytest.mark.parametrize(
    "puzzle",
    [
        sc.Puzzle(LINE),
        sc.Puzzle("A..D..A..A..D.B.", symbols="ABCD"),
        sc.Puzzle.empty(box=(3, 2), rules="cage 3 r1c1 r1c2"),
        sc.Puzzle.empty(box=(3, 2)),
        sc.Puzzle.empty(5, rules="latin"),
        sc.candidates("12..34..21..43.."),
    ],
)
def test_puzzles_and_grids_are_values(puzzle):
    for value in (puzzle, sc.solve(puzzle)):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (twin, hash(twin), str(twin)) == (value, hash(value), str(value))
        assert eval(repr(value), vars(sc)) == value
        assert value.tolist() == [list(row) for row in value]
        assert value._repr_svg_().startswith("<svg")
    assert (
        sc.Puzzle(str(puzzle))
        == sc.Puzzle(puzzle.marks, rules=puzzle.rules, box=puzzle.box)
        == puzzle
    )
    assert sc.rank(puzzle, str(sc.solve(puzzle, order="lex"))) == 0


@pytest.mark.parametrize("blank", [None, np.nan, ".", ""])
def test_strings_are_symbols_even_if_they_are_digits(blank):
    rows = [
        [blank if cell == "." else cell for cell in row] for row in ("12..", "3.1.", "....", "....")
    ]
    assert str(sc.Puzzle(rows, symbols="0123")) == "12..3.1........."


@pytest.mark.parametrize(("side", "rule", "count"), [(4, "anti-knight", 24), (3, "latin", 12)])
def test_marks_take_rules_from_any_iterable(side, rule, count):
    assert sc.count(np.ones((side, side, side), bool), rules=iter([rule])) == count


def test_a_stored_iterator_opens():
    stored = (Path(__file__).parent / "solutions.pickle").read_bytes()
    assert [str(grid) for grid in pickle.loads(stored)] == ["1243341221344321", "1243342121344312"]


def test_an_unreadable_puzzle_is_named(tmp_path):
    (file := tmp_path / "some.csv").write_text(f"id,puzzle\n1,{LINE}\n2,{LINE[1:]}\n3,{LINE}\n")
    with pytest.raises(ValueError, match=r"some\.csv: line 3"):
        sc.read(file)
    with pytest.warns(UserWarning, match="line 3"):
        assert sc.read(io.BytesIO(file.read_bytes()), errors="warn") == 2 * [sc.Puzzle(LINE)]
