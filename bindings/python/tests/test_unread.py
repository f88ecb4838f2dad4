import io
import json
import pickle
import re
import signal
import threading

import pytest

import sudoku_chain as sc
import sudoku_chain.dask

LINE, SOLVED = "1..4..1..1..4.2.", "1234341221434321"
WORDS = "The corners hold odd digits."
REFUSAL = re.escape(WORDS) + ".*ignore_unread=True"


def with_prose(grid, **members):
    return json.dumps({"grid": grid, "rules": WORDS, **members})


OPEN = with_prose("12..34..21..43..")
UNIQUE = with_prose(LINE)

QUESTIONS = [
    (lambda text, **o: str(sc.Puzzle(text, **o)), "12..34..21..43.."),
    (lambda text, **o: sc.read(io.StringIO(text), **o)[0].clues, 8),
    (lambda text, **o: sc.count(text, **o), 4),
    (lambda text, **o: sc.count(json.loads(text), **o), 4),
    (lambda text, **o: str(sc.solve(text, order="lex", **o)), SOLVED),
    (lambda text, **o: len(list(sc.enumerate(text, **o))), 4),
    (lambda text, **o: sc.rank(text, SOLVED, **o), 0),
    (lambda text, **o: round(10 ** sc.estimate(text, seed=1, **o).log10), 4),
    (lambda text, **o: sc.sample(text, seed=1, **o)[0, 0], 1),
    (lambda text, **o: sc.sample_many(text, 3, seed=1, **o).shape, (3, 4, 4)),
    (lambda text, **o: sc.check(text, **o).status, "multiple"),
    (lambda text, **o: int(sc.candidates(text, **o).marks.sum()), 24),
    (lambda text, **o: sc.candidate_counts(text, **o)[0, 2], {3: 2, 4: 2}),
    (lambda text, **o: sc.deduce(text, **o).status, "stuck"),
    (lambda text, **o: str(sc.canonical(text, **o)), "........12343412"),
    (lambda text, **o: sc.shuffle(text, seed=1, **o).clues, 8),
    (lambda text, **o: sc.count_many([text], 9, **o).tolist(), [4]),
    (lambda text, **o: sc.solve_many([text], **o).shape, (1, 4, 4)),
    (lambda text, **o: sudoku_chain.dask.count(text, **o).compute(), 4),
    (lambda text, **o: sudoku_chain.dask.solutions(text, **o).compute().shape, (4, 4, 4)),
]


@pytest.mark.parametrize(("question", "answer"), QUESTIONS)
def test_there_is_no_answer_unless_they_are_ignored(question, answer):
    with pytest.raises(ValueError, match=REFUSAL):
        question(OPEN)
    assert question(OPEN, ignore_unread=True) == answer


def test_no_solution_is_no_answer_either():
    with pytest.raises(ValueError, match=r"no solution.*ignore_unread"):
        sc.solve(with_prose("1.....1.......1."))


@pytest.fixture
def unique():
    with pytest.warns(UserWarning, match=re.escape(WORDS)):
        return sc.Puzzle(UNIQUE)


def test_a_unique_puzzle_is_answered_and_carries_them_on(unique):
    assert (str(sc.solve(unique)), str(unique), unique.text("csv")[:7]) == (SOLVED, LINE, "1,0,0,4")
    for twin in (unique, pickle.loads(pickle.dumps(unique)), sc.minimize(unique)):
        assert json.loads(twin.text("json"))["unread"] == [WORDS]
    assert sudoku_chain.dask.count(unique).compute() == 1
    for other in (sc.shuffle(unique, seed=1), sc.Puzzle(UNIQUE, ignore_unread=True)):
        assert "unread" not in other.text("json")


def test_new_givens_would_break_them(unique):
    with pytest.raises(ValueError, match=REFUSAL):
        sc.generate(pattern=unique, seed=1)
    assert sc.generate(pattern=unique, seed=1, ignore_unread=True).clues == 6


def test_a_refused_puzzle_is_named_by_its_line():
    text = f'{{"grid": "{LINE}"}}\n{OPEN}\n'
    with pytest.raises(ValueError, match="line 2"):
        sc.read(io.StringIO(text))
    with pytest.warns(UserWarning, match="line 2"):
        assert sc.read(io.StringIO(text), errors="warn") == [sc.Puzzle(LINE)]


def test_the_check_ends_at_a_time_out_and_at_ctrl_c():
    # With half of its cells given, a large grid takes far too long to search.
    full = sc.shuffle(sc.solve(sc.Puzzle.empty(49)), seed=1).tolist()
    halved = [
        [d * (hash((r, c)) % 100 < 45) for c, d in enumerate(row)] for r, row in enumerate(full)
    ]
    text = with_prose(halved, box=[7, 7])
    for call in (sc.Puzzle, sc.enumerate, sc.shuffle):
        with pytest.raises(TimeoutError):
            call(text, timeout=0.1)
    with pytest.raises(TimeoutError):
        sc.read(io.StringIO(text), errors="warn", timeout=0.1)
    # The timer is a Python thread, so this also shows that the GIL is free.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sc.Puzzle(text)
