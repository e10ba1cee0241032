import pytest

from costspace import read_variants


@pytest.fixture
def scores(saved):
    """Each variant's class, as P or B, and its score of REVEL. Any consequence counts, unless told."""

    def read(*texts, label="y", consequence="any", **choices):
        paths = [saved(text, f"{number}.txt") for number, text in enumerate(texts)]
        variants = read_variants(paths, label, "clingen", consequence=consequence, **choices)
        found = next(one.scores for one in variants.predictors if one.name == "REVEL")
        return " ".join(
            "BP"[int(is_pathogenic)] + ("-" if key != key else str(float(found.score_of(key))))
            for is_pathogenic, key in zip(variants.is_pathogenic, found.keys, strict=True)
        )

    return read
