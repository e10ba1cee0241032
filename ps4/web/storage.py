"""A visitor's private folder, and the routes by which files go in and out of it.

Each upload and each result has a name of its own that is never used again. So a request names the very file that
its options were chosen for, and a download is the very result that is on the screen.
"""

import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

__all__ = ["MAX_BYTES", "ROUTES", "TOO_LARGE", "Folder"]

_MAX_MEGABYTES = 50
MAX_BYTES = _MAX_MEGABYTES * 10**6
TOO_LARGE = f"it is past this page's limit of {_MAX_MEGABYTES} MB. The command ps4 batch takes larger files."
_GONE = "the server no longer has this page's files."

_folders: dict[str, Folder] = {}


class Folder:
    """The files of one visit. Only the browser that knows its `token` can reach them."""

    def __init__(self) -> None:
        self._directory = TemporaryDirectory(prefix="ps4-web-", ignore_cleanup_errors=True)
        self.token = secrets.token_hex(16)
        self.uploads: dict[str, Path] = {}
        """The latest upload for each field of the form."""
        self.downloads: dict[str, Path] = {}
        _folders[self.token] = self

    def new_path(self) -> Path:
        return Path(self._directory.name, secrets.token_hex(8))

    def offer(self, path: Path) -> str:
        """Return the address from which a finished file can be downloaded."""
        key = secrets.token_hex(8)
        self.downloads[key] = path
        return f"files/{self.token}/{key}"

    def close(self) -> None:
        del _folders[self.token]
        self._directory.cleanup()


async def _save(request: Request, path: Path) -> bool:
    """Write the request's body to `path`, and return whether all of it came, within the limit."""
    with path.open("wb") as file:
        try:
            async for chunk in request.stream():
                if file.tell() + len(chunk) > MAX_BYTES:
                    return False
                file.write(chunk)
        except ClientDisconnect:
            return False
    return True


async def _upload(request: Request) -> Response:
    folder, field = _folders.get(request.path_params["token"]), request.path_params["name"]
    if folder is None:
        return PlainTextResponse(_GONE, 404)
    if field in folder.uploads:
        folder.uploads[field].unlink(missing_ok=True)
    path = folder.uploads[field] = folder.new_path()
    if await _save(request, path):
        return PlainTextResponse(path.name)
    path.unlink(missing_ok=True)
    return PlainTextResponse(TOO_LARGE, 413)


async def _download(request: Request) -> Response:
    folder = _folders.get(request.path_params["token"])
    path = folder.downloads.get(request.path_params["name"]) if folder else None
    if path is None or not path.is_file():
        return PlainTextResponse(_GONE, 404)
    return FileResponse(path, filename=path.name, headers={"Cache-Control": "no-store"})


ROUTES = [
    Route("/files/{token}/{name}", _upload, methods=["PUT"]),
    Route("/files/{token}/{name}", _download, methods=["GET"]),
]
