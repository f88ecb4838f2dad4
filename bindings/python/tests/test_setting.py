"""Setting a variant, from a draft to a link."""

import pickle

import pytest

import sudoku_chain as sc


def test_a_draft_is_completed_rated_and_handed_on():
    draft = sc.Puzzle("5" + "." * 35, rules="thermo r2c2 r2c3 r2c4").with_credits(title="Knights")
    made = sc.generate(draft=draft, kind=["killer", "arrow"], difficulty="hard", seed=1)
    assert (made[0, 0], made.title) == (5, "Knights")
    assert draft.rules[0] in made.rules
    rated = sc.rate(made)
    assert rated.difficulty == "hard"
    assert {step.rule for step in rated.steps} - {None} <= set(made.rules)
    assert any(step.rule for step in rated.steps)

    link = made.with_credits(author="Us").text("sudokupad", solution=sc.solve(made))
    for back in sc.Puzzle(link), pickle.loads(pickle.dumps(sc.Puzzle(link))):
        assert (back.title, back.author, sc.solve(back)) == ("Knights", "Us", sc.solve(made))


def test_a_solution_is_never_dropped_or_wrong():
    puzzle = sc.Puzzle("1..4..1..1..4.2.")
    with pytest.raises(ValueError, match="only json and sudokupad"):
        puzzle.text("line", solution=sc.solve(puzzle))
    with pytest.raises(ValueError, match="not a solution"):
        puzzle.text("json", solution="2143341212344321")


def test_rules_that_are_made_stay_with_their_puzzles():
    with pytest.raises(ValueError, match="generate_puzzles"):
        sc.generate_many(2, kind="killer")
    puzzles = sc.generate_puzzles(3, kind="jigsaw", side=6, seed=2)
    assert len({puzzle.rules for puzzle in puzzles}) == 3
    assert puzzles[0] == sc.generate(kind="jigsaw", side=6, seed=2)
    assert sc.count_many(puzzles, 2).tolist() == [1, 1, 1]


def test_a_wrong_rule_is_named():
    with pytest.raises(ValueError, match="outside the 4×4"):
        sc.candidates_of("." * 16, "cage ? r5c1")
    with pytest.raises(ValueError, match="not among"):
        sc.Puzzle.empty(4).without_rules("anti-king")
