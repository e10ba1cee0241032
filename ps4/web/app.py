"""The calculator as an ASGI application: the Shiny page, and beside it the routes for its files."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from shiny import App
from starlette.applications import Starlette
from starlette.routing import Mount

from ps4.web import jobs, storage
from ps4.web.page import page
from ps4.web.visits import server

__all__ = ["app"]


@asynccontextmanager
async def _lifespan(_: Starlette) -> AsyncIterator[None]:
    jobs.prepare(["ps4.web.variant_report"])
    yield


_shiny = App(page(), server, static_assets={"/static": Path(__file__).parent / "static"})
app = Starlette(routes=[*storage.ROUTES, Mount("/", _shiny)], lifespan=_lifespan)
