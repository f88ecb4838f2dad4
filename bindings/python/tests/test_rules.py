import pytest

import sudoku_chain as sc

SIX = "." * 36


def test_parts_add_up():
    parts = [sc.count(SIX, rules="anti-king", part=(i, 3)) for i in (1, 2, 3)]
    assert sum(parts) == 74_160
    with pytest.raises(ValueError, match="cannot be combined"):
        sc.count(SIX, part=(1, 2), limit=5)


def test_a_time_out_gives_an_estimate():
    with pytest.raises(TimeoutError, match=r"there are about 5\.\d+e17 solutions"):
        sc.count("." * 81, rules="anti-king", timeout=1.6)


def test_approximate_samples_are_offered_where_uniform_ones_are_out_of_reach():
    large = sc.Puzzle.empty(16)
    with pytest.raises(RuntimeError, match="approximate=True"):
        sc.sample(large)
    grids = sc.sample_many(large, 20, approximate=True, seed=1)
    assert len({grid[0].tobytes() for grid in grids}) == 20


def test_a_shuffled_variant_keeps_its_rules_and_its_form():
    puzzle = sc.Puzzle("12" + "." * 7 + "3" + "." * 26, rules="diagonal")
    disguises = {sc.shuffle(puzzle, seed=seed) for seed in range(5)}
    assert len(disguises) > 1
    assert {sc.canonical(other) for other in disguises} == {sc.canonical(puzzle)}
    assert {sc.count(other) for other in disguises} == {sc.count(puzzle)}
