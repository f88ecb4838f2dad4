"""Builds inequivalent puzzles with their solutions and ratings, split into train and test.

Usage: python data_set.py [COUNT] [FILE]
"""

import sys

import numpy as np

import sudoku_chain as sc

count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
file = sys.argv[2] if len(sys.argv) > 2 else "sudoku.npz"

# No two are equivalent, so no test puzzle is a disguised training puzzle.
puzzles, solutions = sc.generate_many(count, distinct=True, seed=2026)

# A puzzle that is too hard for an exact rating gets infinity, so no bound passes for a rating.
ratings = sc.rate_many(puzzles)

# They were drawn independently, so any cut is a random split.
cut = count * 9 // 10
arrays: dict[str, np.ndarray] = {}
for split, rows in (("train", slice(cut)), ("test", slice(cut, None))):
    arrays[f"{split}_puzzles"] = puzzles[rows]
    arrays[f"{split}_solutions"] = solutions[rows]
    arrays[f"{split}_ratings"] = ratings[rows]
np.savez_compressed(file, allow_pickle=False, **arrays)
print(f"{file}: {cut} to train and {count - cut} to test")
print(f"{np.isinf(ratings).sum()} are too hard for an exact rating")
