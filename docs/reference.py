"""Build the API reference from the docstrings: `python docs/reference.py FOLDER`. Any warning is an error."""

import sys
import warnings
from importlib import import_module
from pathlib import Path

import pdoc.doc
import pdoc.render

MODULES = (
    "exactgeom",
    "exactgeom.testing",
    "costspace",
    "costspace.figures",
    "costspace.testing",
    "ps4",
    "ps4.batch",
    "ps4.figures",
    "ps4.testing",
)


def loaded(name: str) -> pdoc.doc.Module:
    """A package imports each public name when it is first used, and pdoc sees only those that have been."""
    module = import_module(name)
    for public in module.__all__:
        setattr(module, public, getattr(module, public))
    page = pdoc.doc.Module(module)
    for (
        kind
    ) in page.classes:  # The base classes have no pages, so what they give is shown as each class's own.
        kind.own_members = [one for one in kind.members.values() if one.taken_from[0].startswith(MODULES)]
    return page


def write_pages(folder: Path) -> None:
    modules = {name: loaded(name) for name in MODULES}
    pdoc.render.configure(docformat="numpy", show_source=False, search=False)
    for name, module in modules.items():
        page = folder / f"{name.replace('.', '/')}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(pdoc.render.html_module(module, modules), encoding="utf-8")
    (folder / "index.html").write_text(pdoc.render.html_index(modules), encoding="utf-8")


def main(folder: Path) -> None:
    with warnings.catch_warnings(record=True) as caught:
        write_pages(folder)
    # Python 3.14 adds a function to each named tuple, which pdoc takes for a fault in our stubs.
    faults = [str(one.message) for one in caught if "__annotate_func__" not in str(one.message)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
