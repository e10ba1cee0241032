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


def main(folder: Path) -> None:
    modules = {name: loaded(name) for name in MODULES}
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", ".*__annotate_func__")  # Python 3.14 adds this to named tuples.
    pdoc.render.configure(docformat="numpy", show_source=False, search=False)
    for name, module in modules.items():
        page = folder / f"{name.replace('.', '/')}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(pdoc.render.html_module(module, modules), encoding="utf-8")
    (folder / "index.html").write_text(pdoc.render.html_index(modules), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
