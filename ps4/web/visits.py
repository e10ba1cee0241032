"""One browser's visit: it sends a whole form with a ticket, and every answer carries that ticket back.

The browser drops answers to any ticket but its latest, so no result can stand beside inputs that are not its own.
"""

import asyncio
import shutil
from collections.abc import Callable, Coroutine
from contextlib import aclosing
from functools import partial
from pathlib import Path

from shiny import Inputs, Outputs, Session, reactive

from exactgeom.errors import InputError
from ps4.web.fields import Form
from ps4.web.jobs import Job, Message, messages_of
from ps4.web.preview import PREVIEW_FILE, preview_page
from ps4.web.storage import Folder
from ps4.web.table_form import Upload
from ps4.web.table_report import weigh_table
from ps4.web.variant_report import weigh_variant

__all__ = ["server"]

# The jobs that may run at once on the whole server. Tables never take the places of single variants.
_PLACES = {"variant": asyncio.Semaphore(16), "table": asyncio.Semaphore(4)}


class _Channel:
    """One kind of request. Each new one cancels the one before it."""

    def __init__(self, name: str, session: Session) -> None:
        self.name, self._session = name, session
        self._task: asyncio.Task[None] | None = None

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def listen(self, answer: Callable[[Form, int], Coroutine[None, None, None]]) -> None:
        """Answer in a task, as Shiny holds a lock on all its sessions for as long as an effect runs."""
        request = self._session.input[self.name]
        self._session.on_ended(self.cancel)

        # A browser that reconnects starts with its last request, whose files have gone.
        with reactive.isolate():
            outdated = request() if request.is_set() else None

        @reactive.effect
        def _() -> None:
            self.cancel()
            if request() != outdated and request()["form"] is not None:
                self._task = asyncio.create_task(answer(Form(request()["form"]), request()["ticket"]))

    async def send(self, ticket: int, message: Message) -> None:
        await self._session.send_custom_message(self.name, {"ticket": ticket, **message})


class _Tab(_Channel):
    """A form whose answer is a job's. `result` is the folder of the latest one that was finished."""

    def __init__(self, name: str, session: Session, folder: Folder, job: Callable[[Form, Path], Job]) -> None:
        super().__init__(name, session)
        self._folder, self._job = folder, job
        self.result: Path | None = None
        self.listen(self._answer)

    def _keep(self, result: Path) -> dict[str, str]:
        """Put a result in place of the last, and return the address of each of its files by their ending."""
        if self.result:
            shutil.rmtree(self.result, ignore_errors=True)
        self.result = result
        return {path.suffix: self._folder.offer(path) for path in result.glob("ps4.*")}

    async def _answer(self, form: Form, ticket: int) -> None:
        is_busy, result = _PLACES[self.name].locked(), self._folder.new_path()
        await self.send(ticket, {"status": "Waiting for other visitors' work…" if is_busy else "Weighing…"})
        result.mkdir()
        try:
            async with _PLACES[self.name], aclosing(messages_of(self._job(form, result))) as messages:
                async for message in messages:
                    if message.get("state") == "current":
                        message["downloads"] = self._keep(result)
                    await self.send(ticket, message)
        except InputError as error:
            await self.send(ticket, {"state": "failed", "status": str(error)})
        finally:
            if result != self.result:
                shutil.rmtree(result, ignore_errors=True)


def _upload(folder: Folder, form: Form, field: str) -> Upload | None:
    if not form.text(field):
        return None
    path = folder.uploads.get(field)
    if path is None or path.name != form.text(field):
        raise InputError("The server no longer has this file. Choose it again.")
    return Upload(path, form.text(f"{field}_name"))


def server(input: Inputs, output: Outputs, session: Session) -> None:
    folder = Folder()

    def table_job(form: Form, result: Path) -> Job:
        counts, controls = _upload(folder, form, "file"), _upload(folder, form, "controls_from")
        if counts is None:
            raise InputError("Choose a file.")
        return partial(weigh_table, form, counts, controls, result)

    _Tab("variant", session, folder, lambda form, result: partial(weigh_variant, form, result))
    table = _Tab("table", session, folder, table_job)
    preview = _Channel("preview", session)

    async def turn_page(form: Form, ticket: int) -> None:
        if table.result:
            await preview.send(
                ticket, await asyncio.to_thread(preview_page, table.result / PREVIEW_FILE, form)
            )

    preview.listen(turn_page)
    session.on_ended(folder.close)

    @reactive.effect
    async def _() -> None:
        await session.send_custom_message("ready", {"token": folder.token})
