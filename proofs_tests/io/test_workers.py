import signal

import joblib
import pytest

from exactgeom.runtime.workers import map_in_order


@pytest.mark.parametrize("backend", ["loky", "multiprocessing", "threading", "sequential"])
def test_results_keep_their_order_across_windows(backend):
    with joblib.parallel_config(backend):
        assert list(map_in_order(abs, range(0, -40, -1), 2)) == [(-number, number) for number in range(40)]


@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_only_the_caller_heeds_ctrl_c(backend):
    before = signal.getsignal(signal.SIGINT)
    with joblib.parallel_config(backend):
        handlers = {handler for _, handler in map_in_order(signal.getsignal, [signal.SIGINT] * 4, 2)}
    assert handlers == {signal.SIG_IGN}
    assert signal.getsignal(signal.SIGINT) is before
