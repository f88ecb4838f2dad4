import itertools
import pickle

import numpy as np
import pytest

import sudoku_chain as sc

EMPTY = "." * 16


def brute_force():
    """All 4×4 grids, in order."""
    for rows in itertools.product(itertools.permutations(range(1, 5)), repeat=4):
        if all(len(set(column)) == 4 for column in zip(*rows, strict=True)) and all(
            len({*rows[r][c : c + 2], *rows[r + 1][c : c + 2]}) == 4 for r in (0, 2) for c in (0, 2)
        ):
            yield [list(row) for row in rows]


ALL = list(brute_force())


@pytest.mark.parametrize("engine", ["auto", "plain", "relay"])
def test_the_sequence_and_its_parts(engine):
    def listed(**options):
        return [grid.tolist() for grid in sc.enumerate(EMPTY, engine=engine, **options)]

    assert listed() == ALL
    assert listed(skip=100) == listed(after=ALL[99]) == ALL[100:]
    assert [grid for i in range(1, 6) for grid in listed(shard=(i, 5))] == ALL
    assert [grid.tolist() for grid in sorted(sc.enumerate(EMPTY, order="random", seed=1))] == ALL


def test_rules_reach_every_question():
    rule, kept = "thermo r1c1 r2c3", [rows for rows in ALL if rows[0][0] < rows[1][2]]
    assert sc.enumerate(EMPTY, rules=rule).take(300).tolist() == kept
    assert sc.count(EMPTY, rules=rule) == len(kept)
    assert sc.rank(EMPTY, kept[-1], rules=rule) == len(kept) - 1
    assert all(rows in kept for rows in sc.sample_many(EMPTY, 50, rules=rule, seed=1).tolist())
    assert sc.candidates(EMPTY, rules=rule).marks[0, 0].tolist() == [True, True, True, False]
    assert sum(sc.candidate_counts(EMPTY, rules=rule)[0, 0].values()) == len(kept)
    assert sc.count_many(np.array(ALL), 2, rules=rule).tolist() == [rows in kept for rows in ALL]
    assert sc.solve(sc.generate(side=4, rules=rule, seed=1)).tolist() in kept


def test_a_verdict_has_its_evidence():
    several, none = sc.check("12..34..21..43.."), sc.check("1.....1.......1.")
    assert (several.status, bool(several), len(set(several.solutions))) == ("multiple", False, 2)
    assert (none.status, none.solutions, none.contradiction) == ("none", (), ((1, 2), (3, 2)))


def test_take_and_next_share_one_sequence(fresh):
    whole, solutions = fresh().take(60_000), fresh()
    parts = [solutions.take(n) if n else [next(solutions)] for n in (0, 7, 40_000, 0, 19_991)]
    assert np.array_equal(np.concatenate(parts), whole)
    assert len(np.unique(whole.reshape(-1, 81), axis=0)) == len(whole)


def test_threads_change_nothing():
    def results(threads):
        puzzles, solutions = sc.generate_many(1500, clues=40, seed=1, threads=threads)
        assert np.array_equal(sc.solve_many(puzzles.reshape(-1, 81), threads=threads), solutions)
        stream = sc.enumerate("." * 81, threads=threads).take(200_000)
        return [
            part.tobytes() for part in (puzzles, sc.rate_many(puzzles, threads=threads), stream)
        ]

    assert results(1) == results(3)


def test_nothing_in_gives_nothing_out():
    assert sc.solve_many(np.zeros((0, 6, 6), int)).shape == (0, 6, 6)
    assert sc.generate_many(0, distinct=True)[0].shape == sc.solve_many([]).shape == (0, 9, 9)
    assert (sc.sample("11" + "." * 14), sc.candidates("11" + "." * 14)) == (None, None)


def test_a_recipe_reaches_the_generator():
    pattern = np.asarray(sc.generate(seed=1)) > 0
    assert np.array_equal(np.asarray(sc.generate(pattern=pattern, seed=2)) > 0, pattern)
    assert sc.count(sc.generate(box=(3, 2), solution_count=3, seed=1)) == 3
    assert sc.rate(sc.generate(rating=(7, np.inf), seed=1)).rating >= 7


def test_a_solution_keeps_its_rules():
    grid = sc.solve("." * 16, rules="diagonal")
    assert sc.Puzzle(grid).rules == sc.minimize(grid).rules == ("diagonal",)


def test_a_place_in_one_order_is_not_taken_for_another():
    large = sc.Puzzle.empty(12)
    solutions = sc.enumerate(large, order="lex")
    first, second = next(solutions), next(solutions)
    for place in ({"skip": 1}, {"after": first}):
        with pytest.raises(ValueError, match="order='lex'"):
            sc.enumerate(large, **place)
        assert next(sc.enumerate(large, order="lex", **place)) == second
        assert next(sc.enumerate(large, shard=(1, 1), **place)) == second
    assert next(pickle.loads(pickle.dumps(solutions))) == next(solutions)


def test_a_count_at_its_limit_does_not_look_exact():
    capped = pickle.loads(pickle.dumps(sc.count("." * 36, limit=1000)))
    assert (capped, capped.is_exact, str(capped), f"{capped:,}") == (1000, False, "1000+", "1,000+")
    whole = sc.count(EMPTY, limit=1000)
    assert (whole, whole.is_exact, str(whole)) == (288, True, "288")

    counts = sc.count_many([EMPTY, "12..34..21..43..", EMPTY], 10)
    for twin in (counts, counts.copy(), pickle.loads(pickle.dumps(counts))):
        assert (str(twin), twin.is_exact.tolist()) == ("[10+ 4 10+]", [False, True, False])
    assert (str(np.sort(counts)), str(counts[1:])) == ("[4 10+ 10+]", "[4 10+]")
    assert repr(np.argsort(counts[:2])) == "array([1, 0])"
    assert (repr(counts == 4), counts.sum()) == ("array([False,  True, False])", 24)


def test_a_lower_bound_does_not_pass_for_a_rating():
    hardest = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3"
    assert not sc.rate(hardest).is_exact
    assert sc.rate_many([hardest]).tolist() == [np.inf]


def test_steps_are_data():
    rated = sc.rate(sc.generate(difficulty="hard", seed=1))
    hardest = max(rated.steps, key=lambda step: step.rating)
    assert (hardest.rating, hardest.technique) == (rated.rating, rated.hardest)
