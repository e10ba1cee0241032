import signal

from exactgeom.runtime.workers import shared_out


def test_results_keep_their_order_across_windows():
    assert list(shared_out(abs, range(0, -40, -1), 2)) == [(-number, number) for number in range(40)]


def test_only_the_caller_heeds_ctrl_c():
    before = signal.getsignal(signal.SIGINT)
    assert {handler for _, handler in shared_out(signal.getsignal, [signal.SIGINT] * 4, 2)} == {
        signal.SIG_IGN
    }
    assert signal.getsignal(signal.SIGINT) is before
