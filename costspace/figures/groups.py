"""Who wins in which gene, panel or other group."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from costspace.decisions.groups import Group, Groups
from costspace.figures.drawing import MOST_ENTRIES, axes_or_new, label_text, settings_title
from costspace.figures.fonts import fonts_for
from costspace.figures.layouts import LETTER, new_figure
from costspace.model.verdicts import SHARES, Verdict
from costspace.partitions.palette import Palette, palette_for
from exactgeom.io.numbers import decimal_text

__all__ = ["groups_figure", "plot_groups"]

_MOST_COLUMNS = 16
_MOST_WRAPPED = 5
"""The names of so few predictors are wrapped, and those of more are slanted."""


def _shown(result: Groups) -> tuple[list[Group], list[str]]:
    """Choose the rows, judged groups first, and the columns, by how many groups each predictor wins."""
    groups = result.surest_first[:MOST_ENTRIES]
    wins: dict[str, int] = {}
    for verdict in filter(None, (group.verdict for group in groups)):
        for name, value in verdict.values.items():
            if value or verdict.measure != SHARES:
                wins[name] = wins.get(name, 0) + (name in verdict.winners)
    names = sorted(wins, key=lambda name: -wins[name])
    return groups, names[: min(MOST_ENTRIES, max(_MOST_COLUMNS, sum(map(bool, wins.values()))))]


def _row_label(group: Group) -> str:
    sizes = "" if group.pathogenic is None else f"  ({group.pathogenic:,} / {group.benign:,})"
    return label_text(group.name) + sizes + (" *" if group.is_small and group.verdict else "")


def _draw_row(ax: Axes, row: int, verdict: Verdict, names: list[str], palette: Palette) -> None:
    for column, name in enumerate(names):
        if (value := verdict.values.get(name)) is None:
            continue
        text = f"{decimal_text(100 * value, 3)}%" if verdict.measure == SHARES else decimal_text(value, 3)
        wins, style = name in verdict.winners, palette[name]
        corner = column - 0.48, row - 0.45
        ax.add_patch(
            Rectangle(
                corner,
                0.96,
                0.9,
                facecolor=style.colour if wins else "0.96",
                edgecolor="black" if wins else "none",
            )
        )
        colour, weight = (style.text_colour, "bold") if wins else ("0.35", "normal")
        ax.text(column, row, text, ha="center", va="center", size=8, color=colour, weight=weight)


def plot_groups(result: Groups, ax: Axes | None = None) -> Axes:
    """Draw a row for each of the first 60 groups, with each predictor's share or cost, and the winner in colour.

    Parameters
    ----------
    result : Groups
        As from `by_group`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import by_group, example, partition
    >>> plot_groups(by_group(partition, {"All genes": example("demo")})).get_xticklabels()[0].get_text()
    'VEST'
    """
    ax = axes_or_new(ax)
    groups, names = _shown(result)
    verdicts = [group.verdict for group in result.groups if group.verdict]
    palette = palette_for(name for verdict in verdicts for name in verdict.values)
    for row, group in enumerate(groups):
        if group.verdict:
            _draw_row(ax, row, group.verdict, names, palette)
        else:
            cause = "Too small to judge" if group.is_too_small else "Not judged: the table says why"
            ax.text(-0.45, row, cause, va="center", size=8, color="0.35", style="italic")
    rows, columns = list(map(_row_label, groups)), list(map(label_text, names))
    ax.set_yticks(range(len(rows)), rows, size=9, family=fonts_for(*rows))
    if len(columns) <= _MOST_WRAPPED:
        columns = [fill(column, 70 // len(columns), break_long_words=False) for column in columns]
    ax.set_xticks(range(len(columns)), columns, size=9, family=fonts_for(*map(label_text, names)))
    if len(columns) > _MOST_WRAPPED and max(map(len, columns)) > 8:
        ax.set_xticks(range(len(columns)), columns, rotation=40, ha="right", rotation_mode="anchor")
    ax.set(xlim=(-0.5, max(len(names), 2) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    notes = ["In brackets: pathogenic / benign variants"] if groups[0].pathogenic is not None else []
    if any(label.endswith(" *") for label in rows):
        notes.append("* Few variants")
    if len(groups) < len(result.groups):
        notes.append(f"The first {len(groups)} of {len(result.groups):,} groups")
    ax.set_xlabel(". ".join(notes), size=8, loc="left")
    for verdict in verdicts[:1]:
        costs = [line for line in verdict.settings.splitlines() if line.startswith("Costs")]
        lines = [
            f"{verdict.measure.title}, with each group's winner in colour",
            *settings_title(verdict.pricing).splitlines(),
            *costs,
        ]
        ax.set_title("\n".join(dict.fromkeys(lines)), loc="left", size=10)
    return ax


def groups_figure(result: Groups) -> Figure:
    """Make a figure of who wins where, with room for its names."""
    groups, names = _shown(result)
    longest = max((len(label_text(name)) for name in names), default=0)
    slanted = 0.6 * LETTER * longest if len(names) > _MOST_WRAPPED else 0.3
    width = LETTER * max(len(_row_label(group)) for group in groups) + max(6.2, 0.7 * len(names))
    figure, [ax] = new_figure([width], 1.6 + 0.3 * len(groups) + slanted)
    plot_groups(result, ax)
    return figure
