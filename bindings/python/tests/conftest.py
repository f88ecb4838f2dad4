import signal

import pytest

import sudoku_chain as sc

# A shell starts a background job with Ctrl-C ignored, and the tests of it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def endless():
    """Its solutions cannot be counted in any time."""
    return [[row + 1 if row == column else 0 for column in range(16)] for row in range(16)]


@pytest.fixture(params=["lex", "any", "random"])
def fresh(request):
    """Makes iterators over one long sequence, in each order."""
    return lambda: sc.enumerate("." * 81, order=request.param, seed=1)
