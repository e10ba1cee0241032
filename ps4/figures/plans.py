"""A plan's table of strengths as a map of colours."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from ps4.figures.style import ASSOCIATION, NON_ASSOCIATION, pyplot_axes
from ps4.planning.design import STRENGTHS, SYMBOLS
from ps4.planning.plans import Plan
from ps4.verdicts.wording import strength_words

__all__ = ["plan_figure", "plot_plan"]

_SIZE = (9, 5.6)
_LABELLED_CELLS = 21
_DEPTHS = (1, 0.7, 0.42, 0.2)


def _tint(colour: str, depth: float) -> tuple[float, float, float]:
    red, green, blue = (1 - depth * (1 - part) for part in to_rgb(colour))
    return red, green, blue


_COLOURS = [
    *(_tint(ASSOCIATION, depth) for depth in _DEPTHS),
    _tint("black", 0.03),
    *(_tint(NON_ASSOCIATION, depth) for depth in reversed(_DEPTHS)),
]


def plot_plan(plan: Plan, ax: Axes | None = None) -> Axes:
    """Colour each pair of counts by its strength. The key gives each strength's chance, if the plan has them.

    Parameters
    ----------
    plan : Plan
    ax : matplotlib Axes, optional
        Where to draw. The default is a new pyplot figure, which a notebook shows.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> import ps4
    >>> plot_plan(ps4.plan(1000, 1000), Figure().add_subplot()).get_ylabel()
    'Case carriers'
    """
    if ax is None:
        ax = pyplot_axes(_SIZE)
    grid = plan.grid()
    cells = [list(map(STRENGTHS.index, row)) for row in grid]
    colours = ListedColormap(_COLOURS)
    ax.imshow(
        cells,
        colours,
        vmin=-0.5,
        vmax=len(STRENGTHS) - 0.5,
        origin="lower",
        aspect="auto",
        interpolation="none",
    )
    if max(len(grid), len(grid[0])) <= _LABELLED_CELLS:
        for cases, row in enumerate(grid):
            for controls, name in enumerate(row):
                ink = "white" if name.endswith("very_strong") else "black"
                ax.text(controls, cases, SYMBOLS[name], ha="center", va="center", size="small", color=ink)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    ax.set(xlabel="Control carriers", ylabel="Case carriers")
    ax.set_title(fill(plan.design_sentence(), 60), size="medium")
    chances, key = plan.chance_texts(), []
    for name, colour in zip(STRENGTHS, _COLOURS, strict=True):
        label = strength_words(name) if name == "none" else f"{SYMBOLS[name]} {strength_words(name)}"
        key.append(
            Patch(facecolor=colour, edgecolor="grey", label=f"{label}: {chances[name]}" if chances else label)
        )
    title = fill(plan.truth_sentence() or "Applied strength", 42)
    ax.legend(
        handles=key,
        title=title,
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        frameon=False,
        fontsize="small",
        title_fontsize="small",
        alignment="left",
    )
    return ax


def plan_figure(plan: Plan) -> Figure:
    """Draw `plot_plan` on a figure of its own. It does not use pyplot, so a server may call it.

    Parameters
    ----------
    plan : Plan

    Returns
    -------
    matplotlib Figure

    Examples
    --------
    >>> import ps4
    >>> plan_figure(ps4.plan(1000, 1000)).axes[0].get_xlabel()
    'Control carriers'
    """
    figure = Figure(figsize=_SIZE, layout="constrained")
    plot_plan(plan, figure.add_subplot())
    return figure
