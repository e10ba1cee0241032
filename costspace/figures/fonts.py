"""Names in any script: find installed fonts that have their characters, and spell out those that none has."""

import logging
from functools import cache

from matplotlib import rcParams
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

__all__ = ["drawable", "fonts_for"]


def _has_glyph(family: str, character: str) -> bool:
    return get_font(findfont(FontProperties(family=[family]))).get_char_index(ord(character)) != 0


@cache
def _family_with(character: str) -> str | None:
    """Find an installed font family that can draw the character, and prefer one without serifs."""
    families = {font.name for font in fontManager.ttflist if font.style == "normal" and font.weight == 400}
    for family in sorted(families, key=lambda name: ("Sans" not in name, name)):
        # The Last Resort font claims every character, but draws only a box.
        if "LastResort" not in family.replace(" ", "") and _has_glyph(family, character):
            return family
    return None


def _not_in_usual_fonts(text: str) -> list[str]:
    special = sorted(character for character in set(text) if not character.isascii())
    families = rcParams["font.family"]
    return [
        character for character in special if not any(_has_glyph(family, character) for family in families)
    ]


@cache
def _note_missing_font() -> None:
    """Say it once. Unless the program has set up logging, Python prints the bare line on standard error."""
    logging.getLogger("costspace").warning(
        "Note: no installed font has all the characters of these names, so the figure shows codes such as "
        "[U+4E88] in their place. Install a font for the script, such as Noto Sans, and clear matplotlib's cache."
    )


def drawable(text: str) -> str:
    """Replace each character that no installed font has by its code, which still tells two names apart."""
    for character in _not_in_usual_fonts(text):
        if _family_with(character) is None:
            _note_missing_font()
            text = text.replace(character, f"[U+{ord(character):04X}]")
    return text


def fonts_for(*texts: str) -> list[str]:
    """List matplotlib's usual font families, and after them any others that these texts need."""
    needed = {_family_with(character) for character in _not_in_usual_fonts("".join(texts))}
    return [*rcParams["font.family"], *sorted(family for family in needed if family)]
