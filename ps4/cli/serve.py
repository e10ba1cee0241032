"""`ps4 serve`: the web calculator."""

from importlib.util import find_spec

import click

from exactgeom.commands.program import Command, note
from exactgeom.errors import InputError


@click.command("serve", cls=Command)
@click.option("--host", default="127.0.0.1", show_default=True, help="The page has no login: keep it local.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one."
)
def command(host: str, port: int) -> None:
    """Serve the calculator as a web page, until Ctrl-C."""
    if find_spec("shiny") is None:
        raise InputError(
            "the web calculator needs Shiny: install exactgeom[web] under Python 3.14, "
            "since orjson, which Shiny needs, has no build for 3.15"
        )
    import socket

    import uvicorn

    from ps4.web.app import app

    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen: {error.strerror}; choose another --port or --host") from None
    address = f"[{host}]" if is_ipv6 else host
    note(f"The calculator is at http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it).")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
