import copy
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sudoku_chain as sc

FORK = multiprocessing.get_context("fork")
LONG_JOBS = [
    lambda endless, **options: sc.count(endless, **options),
    lambda endless, **options: next(sc.enumerate(endless, order="lex", skip=10**30, **options)),
    lambda endless, **options: sc.count_many([endless] * 3, 10**18, **options),
    lambda _, **options: sc.generate(clues=17, seed=1, **options),
    lambda _, **options: sc.generate_many(10**6, clues=17, seed=1, **options),
    lambda _, **options: sc.sample_many("." * 81, 10**6, seed=1, **options),
]


def on_a_new_thread(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


def test_an_iterator_changes_threads(fresh):
    solutions = fresh()
    parts = [on_a_new_thread(lambda: solutions.take(3000)) for _ in range(5)]
    assert np.array_equal(np.concatenate(parts), fresh().take(15_000))


def test_threads_share_an_iterator(fresh):
    solutions = fresh()
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(lambda _: next(solutions), range(5000)))
    assert sorted(grid.tolist() for grid in taken) == sorted(fresh().take(5000).tolist())


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts Linux's threads")
def test_dropping_on_any_thread_ends_the_worker(fresh):
    def threads():
        return set(os.listdir("/proc/self/task"))

    before, held = threads(), [fresh() for _ in range(20)]
    assert len({next(solutions) for solutions in held}) == 1
    assert len(threads() - before) == 20
    on_a_new_thread(held.clear)
    # Linux may list a thread for a moment after it was joined.
    assert len(threads() - before) < 5


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_carries_on(fresh):
    solutions, expected, results = fresh(), fresh().take(40_000)[20_001:], FORK.SimpleQueue()
    solutions.take(20_000), next(solutions)
    child = FORK.Process(target=lambda: results.put(solutions.take(len(expected))))
    child.start()
    assert np.array_equal(results.get(), expected)
    child.join()
    assert (child.exitcode, np.array_equal(solutions.take(len(expected)), expected)) == (0, True)


@pytest.mark.parametrize("options", [{}, {"skip": 5}, {"shard": (2, 3)}, {"distinct": True}])
def test_a_copy_in_lex_order_has_the_rest(options):
    solutions = sc.enumerate("123456" + "." * 30, **options)
    whole = list(copy.deepcopy(solutions))
    assert [next(solutions), *copy.deepcopy(solutions)] == whole
    assert (list(solutions), list(copy.deepcopy(solutions))) == (whole[1:], [])
    with pytest.raises(TypeError, match="lex"):
        copy.copy(sc.enumerate("." * 16, order="any"))


@pytest.mark.parametrize("job", LONG_JOBS)
def test_long_work_ends_at_a_time_out_and_at_ctrl_c(job, endless):
    with pytest.raises(TimeoutError):
        job(endless, timeout=0.05)
    # The timer is a Python thread, so this also shows that the GIL is free.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        job(endless)


def test_a_time_out_loses_nothing(fresh):
    solutions = fresh()
    with pytest.raises(TimeoutError):
        solutions.take(10**7, timeout=0.002)
    assert np.array_equal(solutions.take(500_000), fresh().take(500_000))
    with pytest.raises(TimeoutError):
        list(sc.enumerate("." * 81, timeout=0.05))


def test_a_signal_handler_may_pickle_and_another_thread_may_give_up(endless):
    solutions, seen = sc.enumerate(endless, order="lex", skip=10**30), []

    def checkpoint(*_):
        seen.append(copy.deepcopy(solutions))
        with pytest.raises(TimeoutError):
            on_a_new_thread(lambda: solutions.take(1, timeout=0.01))
        raise SystemExit

    old = signal.signal(signal.SIGUSR1, checkpoint)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGUSR1]).start()
    with pytest.raises(SystemExit):
        next(solutions)
    signal.signal(signal.SIGUSR1, old)
    assert len(seen) == 1


def test_large_puzzles_wait_for_their_stacks():
    # Five such chains at once would need more memory mappings than Linux allows by default.
    solutions = sc.solve_many(np.zeros((5, 100, 100), np.uint8), threads=5)
    assert (np.sort(solutions, axis=1) == np.arange(1, 101)[:, None]).all()


def run_script(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


# A notebook sets the handler again before every cell.
INTERRUPTED_TWICE = """
import os, signal, sys, time
from concurrent.futures import ThreadPoolExecutor, wait
import sudoku_chain as sc

for _ in range(2):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    search = ThreadPoolExecutor(1).submit(sc.count, sys.argv[1])
    while not search.done():
        try:
            wait([search], timeout=0.2)
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(30)
        except KeyboardInterrupt:
            wait([search], timeout=1)
    print(type(search.exception()).__name__)
"""

EXITS_WHILE_SEARCHING = """
import sys, threading, time
import sudoku_chain as sc

def count_briefly():
    while True:
        sc.count("." * 36, rules="anti-knight")

threading.Thread(target=sc.count, args=[sys.argv[1]], daemon=True).start()
threading.Thread(target=count_briefly, daemon=True).start()
time.sleep(0.3)
"""


def test_ctrl_c_ends_a_search_on_another_thread(endless):
    ran = run_script(INTERRUPTED_TWICE, str(sc.Puzzle(endless)))
    assert (ran.stdout.split(), ran.returncode) == (["KeyboardInterrupt"] * 2, 0), ran.stderr


def test_the_interpreter_exits_while_daemon_threads_search(endless):
    ran = run_script(EXITS_WHILE_SEARCHING, str(sc.Puzzle(endless)))
    assert (ran.stderr, ran.returncode) == ("", 0)
