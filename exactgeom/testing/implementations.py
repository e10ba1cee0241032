"""Running the implementation under test, a program or a Python function, within a time limit."""

import os
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from tempfile import TemporaryFile
from typing import IO

from exactgeom.errors import InputError, quoted
from exactgeom.io.numbers import decimal_text

__all__ = [
    "CRASH",
    "HANG",
    "UNREADABLE",
    "Fault",
    "call_function",
    "join_command",
    "parse_command",
    "run_command",
    "written",
]


CRASH, HANG, UNREADABLE = "crash", "hang", "unreadable"
MAX_OUTPUT = 2**24


class Fault(Exception):
    """A run that gave no answer: a crash, a hang, or output that cannot be read."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind, self.detail = kind, detail


def _hang(timeout: float) -> Fault:
    return Fault(HANG, f"no answer within the time limit of {timeout:g} s")


def written(value: Fraction | int) -> str:
    """Write a decimal that any program can read: exact if there is one of up to 100 digits, else of 17 digits.

    >>> written(Fraction(1, 10**6)), written(Fraction(2, 3))
    ('0.000001', '0.66666666666666667')
    """
    text = decimal_text(value, 100)
    return f"{Decimal(text if Fraction(text) == value else decimal_text(value, 17)):f}"


def _split_command(command: str) -> list[str]:
    """Split a command as a POSIX shell would, but keep the backslashes of a Windows path.

    On Windows no backslash is an escape. Elsewhere one still escapes a space, a quote or other punctuation.
    """
    stand_in = "\0"  # No argument of a program can hold this character.
    if sys.platform == "win32":
        protected = command.replace("\\", stand_in)
    else:
        protected = re.sub(r"(\\\\)|\\(?=[\w.{])", lambda found: found[1] or stand_in, command)
    return [word.replace(stand_in, "\\") for word in shlex.split(protected)]


def join_command(words: Sequence[str]) -> str:
    """Write a command so that it can be pasted into this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def parse_command(command: str, needed: Collection[str]) -> list[str]:
    """Split a command into its words. It must have each of the `needed` fields in braces.

    >>> parse_command("'my tool' --config={}", [""])
    ['my tool', '--config={}']
    """
    try:
        words = _split_command(command)
    except ValueError as error:
        raise InputError(f"the command {quoted(command)} cannot be split into words: {error}") from None
    fields = ["{" + name + "}" for name in needed]
    if missing := [field for field in fields if field not in " ".join(words)]:
        raise InputError(f"the command {quoted(command)} needs {', '.join(missing)} where its input goes")
    return words


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the process and whatever it started."""
    if sys.platform == "win32":
        if process.poll() is None:  # Windows can find a process's children only while it runs.
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _wait(process: subprocess.Popen[bytes], streams: Sequence[IO[bytes]], timeout: float) -> int:
    """Return the exit status, unless the process prints too much or runs out of time first."""
    deadline = time.monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
        if any(os.fstat(stream.fileno()).st_size > MAX_OUTPUT for stream in streams):
            raise Fault(UNREADABLE, f"it printed more than the limit of {MAX_OUTPUT:,} bytes")
        if process.returncode is not None:
            return process.returncode
        if time.monotonic() > deadline:
            raise _hang(timeout)


def _contents(stream: IO[bytes]) -> str:
    stream.seek(0)
    return stream.read().decode("utf-8-sig", "replace")


def run_command(words: Sequence[str], fields: Mapping[str, str], timeout: float) -> str:
    """Return the standard output of a command, run with no shell and with `{name}` replaced for each of the fields."""
    filled = [re.sub(r"\{(\w*)\}", lambda found: fields.get(found[1], found[0]), word) for word in words]
    # Files, not pipes: a child that the program leaves behind could hold a pipe open.
    with TemporaryFile() as out, TemporaryFile() as err:
        try:
            process = subprocess.Popen(
                filled, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"the program {quoted(words[0])} cannot start: {error.strerror}") from None
        try:
            status = _wait(process, (out, err), timeout)
        finally:
            _kill(process)
        if not status:
            return _contents(out)
        ending = f"exit status {status}" if status > 0 else f"signal {-status} ({signal.strsignal(-status)})"
        last_line = (_contents(err).strip() or _contents(out).strip()).splitlines()[-1:]
        raise Fault(CRASH, ": ".join([ending, *last_line])[:300])


class _Alarm(BaseException):
    """The time is up. This is not an Exception, so that the function under test does not catch it by accident."""


@contextmanager
def _time_limit(timeout: float) -> Iterator[None]:
    """Raise `_Alarm` when the time is up. Python can do that only in the main thread, and not on Windows."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise _Alarm

    handler, start = signal.signal(signal.SIGALRM, ring), time.monotonic()
    callers_delay, interval = signal.setitimer(signal.ITIMER_REAL, timeout, 0.1)
    try:
        yield
    finally:
        # The caller's own alarm, such as pytest-timeout's, goes on where it would have been.
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if callers_delay:
            signal.setitimer(
                signal.ITIMER_REAL, max(callers_delay - (time.monotonic() - start), 1e-6), interval
            )


def call_function[T](function: Callable[..., T], arguments: Sequence[object], timeout: float) -> T:
    """Return what the function returns. If it raises an error or runs out of time, raise `Fault`."""
    try:
        with _time_limit(timeout):
            return function(*arguments)
    except _Alarm:
        raise _hang(timeout) from None
    except (Exception, SystemExit) as error:
        raise Fault(CRASH, f"{type(error).__name__}: {error}"[:300]) from None
