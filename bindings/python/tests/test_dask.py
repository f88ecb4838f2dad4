import os
import signal
import subprocess
import sys

import dask.array
import numpy as np
import pytest
from distributed import Client, LocalCluster, as_completed, futures_of

import sudoku_chain as sc
import sudoku_chain.dask

RULE = "anti-knight"
SIX = "123456" + "." * 30


@pytest.fixture(scope="module")
def client():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_killed_worker_changes_nothing(client):
    array = sudoku_chain.dask.solutions(SIX, chunks=100).persist()
    futures = futures_of(array)
    next(as_completed(futures))
    holder = next(holders[0] for holders in client.who_has(futures).values() if holders)
    os.kill(client.run(os.getpid, workers=[holder])[holder], signal.SIGKILL)
    assert np.array_equal(array.compute(), sc.enumerate(SIX).take(10**5))
    assert holder not in client.scheduler_info()["workers"]


@pytest.mark.usefixtures("client")
def test_rules_and_ranges(tmp_path):
    whole = sc.enumerate("." * 36, rules=RULE).take(10**6)
    assert sudoku_chain.dask.count("." * 36, rules=RULE, shards=7).compute() == len(whole)
    array = sudoku_chain.dask.solutions("." * 36, 500, 10**9, rules=RULE, chunks=700)
    array.to_zarr(tmp_path / "grids.zarr")
    assert np.array_equal(dask.array.from_zarr(tmp_path / "grids.zarr").compute(), whole[500:])
    assert sudoku_chain.dask.solutions("11" + "." * 14).compute().shape == (0, 4, 4)


@pytest.mark.usefixtures("client")
def test_parts_divide_a_count_that_no_walk_would_end():
    total = sudoku_chain.dask.count("." * 81, rules="cage 3 r1c1 r1c2", shards=5)
    assert total.compute() == sc.count("." * 81) // 36
    kinds = sudoku_chain.dask.count("." * 36, rules=RULE, distinct=True, shards=3)
    assert kinds.compute() == sc.count("." * 36, rules=RULE, distinct=True)


def test_no_chunk_counts_all_that_lies_before_it():
    array = sudoku_chain.dask.solutions("." * 36, 0, 6400, rules="anti-king", chunks=100)
    distances = [task[-1] for key, task in dict(array.dask).items() if key[0].endswith("-first")]
    assert (len(distances), sum(distances)) == (64, 3 * 6400)
    assert np.array_equal(array.compute(), sc.enumerate("." * 36, rules="anti-king").take(6400))


def test_a_large_grid_comes_in_lex_order():
    large = sc.Puzzle.empty(12)
    array = sudoku_chain.dask.solutions(large, 0, 6, chunks=2)
    assert np.array_equal(array.compute(), sc.enumerate(large, order="lex").take(6))


def test_too_long_a_sequence_needs_a_range():
    with pytest.raises(ValueError, match="give a range"):
        sudoku_chain.dask.solutions("." * 81)


def test_a_count_has_a_time_out(endless):
    with pytest.raises(TimeoutError):
        sudoku_chain.dask.count(endless, shards=4, timeout=0.2).compute(scheduler="threads")


def test_the_array_holds_under_query_planning():
    script = """
import numpy as np, sudoku_chain as sc, sudoku_chain.dask
array, whole = sudoku_chain.dask.solutions("." * 16, chunks=100), sc.enumerate("." * 16).take(288)
assert np.array_equal(array.compute(), whole)
assert np.array_equal(array[150:250].compute(), whole[150:250])
assert sudoku_chain.dask.solutions("11" + "." * 14).compute().shape == (0, 4, 4)
"""
    settings = {**os.environ, "DASK_ARRAY__QUERY_PLANNING": "True"}
    subprocess.run([sys.executable, "-c", script], env=settings, check=True)
