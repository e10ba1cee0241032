"""Each calculation runs in a process of its own.

A thread would not do: long arithmetic holds the interpreter's lock, which stops every other visitor's page, and a
thread cannot be cancelled.
"""

import asyncio
import multiprocessing
import signal
import sys
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from multiprocessing.connection import Connection

__all__ = ["Job", "Message", "Send", "messages_of", "prepare"]

type Message = dict[str, object]
"""News for the browser. static/tab.js lists the keys."""
type Send = Callable[[Message], None]
type Job = Callable[[Send], Message]
"""A calculation that can be pickled. It may send news as it goes, and it returns its last message."""

if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")

_POLL_SECONDS = 0.02
_ENDED_EARLY = "The calculation stopped before its end. The server may have run out of memory; see its log."


def prepare(modules: list[str]) -> None:
    """Load these modules once, in the process from which jobs are forked. Polars does not survive a fork."""
    _CONTEXT.set_forkserver_preload(modules)
    process = _CONTEXT.Process()
    process.start()
    process.join()


def _work(job: Job, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its jobs.
    with suppress(BrokenPipeError):
        pipe.send(job(pipe.send))


async def messages_of(job: Job) -> AsyncGenerator[Message]:
    """Run a job and yield its messages, of which the last has a `state`. Closing the generator ends the job."""
    receiver, sender = _CONTEXT.Pipe(duplex=False)
    process = _CONTEXT.Process(target=_work, args=(job, sender), daemon=True)
    with sender:
        process.start()
    try:
        message: Message = {}
        while "state" not in message:
            while not receiver.poll():
                await asyncio.sleep(_POLL_SECONDS)
            message = receiver.recv()
            yield message
    except EOFError, OSError:
        yield {"state": "failed", "status": _ENDED_EARLY}
    finally:
        process.kill()
        receiver.close()
