"""`ps4 batch` as a pandas and SciPy script: FILE OUTPUT CASES CONTROLS [CASES CONTROLS ...], with cells like 3/1000.

It works on whole columns, and runs each exact test once for each distinct table. Arrays have a row for each study.
"""

import sys
from functools import cache, reduce

import numpy as np
import pandas as pd
from scipy import special, stats

path, output, *names = sys.argv[1:]
frame = pd.read_csv(path, dtype=str)
Z, LOG_BASE = stats.norm.ppf(0.975), np.log(2.08)


def counts_in(columns):
    """Carriers and totals. A blank study has none of either."""
    cells = [
        frame[name].str.extract(r"(\d+)/(\d+)").fillna("0").astype(float).to_numpy().T for name in columns
    ]
    return np.stack(cells, axis=1)


@cache
def fisher(a, b, c, d):
    return stats.fisher_exact([[a, b], [c, d]]).pvalue


@cache
def law(cases, controls, n, odds_ratio):
    """Fisher's noncentral hypergeometric law, as its first value and the probabilities that a float can hold.

    From log-gamma it comes many times as fast as from scipy.stats.
    """
    j = np.arange(n + 1)
    logs = j * np.log(odds_ratio) - special.gammaln(
        [j + 1, cases - j + 1, n - j + 1, controls - n + j + 1]
    ).sum(0)
    kept = np.flatnonzero(logs > logs.max() - 400)
    weights = np.exp(logs[kept] - logs.max())
    return kept[0], weights / weights.sum()


def sum_law(studies, odds_ratio):
    """The law of the sum of the case carriers, and the place in it of the sum that was seen."""
    starts, laws = zip(*(law(*study[1:], odds_ratio) for study in studies), strict=True)
    return reduce(np.convolve, laws), int(sum(study[0] for study in studies)) - sum(starts)


def upper_tail(studies):
    joint, place = sum_law(studies, 1)
    return joint[max(0, place) :].sum()


@cache
def tails(*studies):
    joint, place = sum_law(studies, 5)
    return upper_tail(studies), joint[: max(0, place + 1)].sum()


@cache
def tail_without_index_case(*studies):
    smaller = (
        [*studies[:home], (k - 1, cases - 1, controls, n - 1), *studies[home + 1 :]]
        for home, (k, cases, controls, n) in enumerate(studies)
        if k
    )
    return max(map(upper_tail, smaller))


def strength(points):
    grade = np.select(
        [abs(points) >= x for x in (8, 4, 2)], ["very_strong", "strong", "moderate"], "supporting"
    )
    return np.where(abs(points) >= 1, np.where(points > 0, "pathogenic_", "benign_") + grade, "none")


def woolf(k, big_n, m, big_m):
    cells = np.array([k, big_n - k, m, big_m - m])
    a, b, c, d = cells + 0.5 * (cells == 0).any(axis=0)
    return np.where(k + m > 0, a * d / (b * c), np.nan), np.exp(Z * np.sqrt(1 / a + 1 / b + 1 / c + 1 / d))


def verdict(k, big_n, m, big_m):
    """The columns that the stratified table gives."""
    weights = np.where((k + m).sum(0) > 0, k + m, big_n > 0)
    background = (big_n - k) / (big_m - m)
    p1, p0 = (np.nansum(weights * t * background / (1 + t * background), 0) / weights.sum(0) for t in (5, 1))
    tables = np.stack([k, big_n, big_m, k + m]).T.tolist()
    above, below = np.array([tails(*map(tuple, table)) for table in tables]).T
    ratio, spread = woolf(k.sum(0), big_n.sum(0), m.sum(0), big_m.sum(0))
    intermediate = np.where(
        (big_n > 0).sum(0) > 1, np.maximum(above, below) <= 0.025, (ratio / spread > 1) & (ratio * spread < 5)
    )
    k, m = k.sum(0), m.sum(0)
    n, shares = k + m, (special.betaincc(k + 1, m + 1, p1), special.betainc(k + 1, m + 1, p0))
    lr = shares[0] / shares[1]
    high, low = (
        special.xlogy(k, p) + special.xlog1py(m, -p) for p in (np.maximum(k / n, p1), np.minimum(k / n, p0))
    )
    withheld = np.select(
        [
            n == 0,
            ((lr > 1) & (high <= low)) | ((lr < 1) & (low <= high)),
            intermediate,
            (n == 1) | ((k == 1) & (lr > 1)),
        ],
        ["no_carriers", "against_data", "intermediate_effect", "single_carrier"],
        "",
    )
    for row in np.flatnonzero((withheld == "") & (lr > 1)):
        above[row] = tail_without_index_case(*map(tuple, tables[row]))
    limited_lr = np.where(lr > 1, np.minimum(lr, 1 / above), np.maximum(lr, below))
    applied = np.where(withheld == "", np.log(limited_lr) / LOG_BASE, 0)
    return {
        "joint_points": np.log(lr) / LOG_BASE,
        "applied_points": applied,
        "strength": strength(applied),
        "withheld": withheld,
        "limited": (withheld == "") & (limited_lr != lr),
        "baseline_points": np.log((1 - p1) / p0) / LOG_BASE,
        "likelihood_association": shares[0],
        "likelihood_non_association": shares[1],
    }


def table_statistics(k, big_n, m, big_m, is_single):
    n, people = k + m, big_n + big_m
    ratio, spread = woolf(k, big_n, m, big_m)
    excess = np.maximum(0, abs(k * big_m - m * big_n) - people / 2)
    tables = np.array([k, big_n - k, m, big_m - m], int).T.tolist()
    return {
        "odds_ratio": ratio,
        "ci_lower": ratio / spread,
        "ci_upper": ratio * spread,
        "p_chi2": stats.chi2.sf(people * excess**2 / (big_n * big_m * n * (people - n)), 1),
        "p_fisher": [
            fisher(*table) if single else np.nan for table, single in zip(tables, is_single, strict=True)
        ],
        "acmg_2015": (k > 0) & (ratio > 5) & (ratio / spread > 1),
    }


def mantel_haenszel(k, big_n, m, big_m):
    n, people = k + m, big_n + big_m
    r, s, p = k * (big_m - m) / people, m * (big_n - k) / people, (k + big_m - m) / people
    big_r, big_s, pr, qs, mixed = (np.nansum(x, 0) for x in (r, s, p * r, (1 - p) * s, p * s + (1 - p) * r))
    ratio = big_r / big_s
    spread = np.exp(Z * np.sqrt((pr / big_r**2 + mixed / (big_r * big_s) + qs / big_s**2) / 2))
    b = ratio * (big_n + n) + big_m - n
    expected = 2 * ratio * big_n * n / (b + np.sqrt(b * b - 4 * (ratio - 1) * ratio * big_n * n))
    variance = 1 / (1 / expected + 1 / (n - expected) + 1 / (big_n - expected) + 1 / (big_m - n + expected))
    statistic = np.nansum((k - expected) ** 2 / variance, 0) - np.nansum(k - expected, 0) ** 2 / np.nansum(
        variance, 0
    )
    return {
        "odds_ratio": ratio,
        "ci_lower": ratio / spread,
        "ci_upper": ratio * spread,
        "p_heterogeneity": stats.chi2.sf(statistic, (n > 0).sum(0) - 1),
    }


with np.errstate(all="ignore"):
    counts = np.array([*counts_in(names[::2]), *counts_in(names[1::2])])
    counts *= (counts[1] > 0) & (counts[3] > 0)
    is_single = (counts[1] > 0).sum(0) == 1
    columns = verdict(*counts) | table_statistics(*counts.sum(1), is_single)
    points = columns["joint_points"]
    if len(names) > 2:
        for name, values in mantel_haenszel(*counts).items():
            columns[name] = np.where(is_single, columns.get(name, np.nan), values)
        studies = [verdict(*counts[:, [study]]) for study in range(len(names) // 2)]
        points = np.nansum([study["joint_points"] for study in studies], 0)
        for number, study in enumerate(studies, 1):
            columns |= {
                f"{name}_{number}": study[name] for name in ("joint_points", "applied_points", "withheld")
            }
        has_data, tables = (counts[1] > 0).T, counts.astype(int).T.tolist()
        own_points = np.array([study["joint_points"] for study in studies]).T.tolist()
        columns |= {
            "studies": has_data.sum(1),
            "studies_withheld": (has_data & (np.array([study["withheld"] for study in studies]).T != "")).sum(
                1
            ),
            "study_counts": [
                "; ".join("{}/{} against {}/{}".format(*one) for one in row if one[1]) for row in tables
            ],
            "study_points": ["; ".join(f"{one:.10g}" for one in row if one == one) for row in own_points],
        }
    is_intermediate = columns["withheld"] == "intermediate_effect"
    frame.assign(
        lr=2.08**points,
        points=points,
        formula_strength=strength(points),
        **columns,
        try_association=np.where(is_intermediate, np.floor(10 * columns["odds_ratio"]) / 10, np.nan),
        settings=f"association=5; non_association=1; model=noncarriers; columns={' | '.join(names)}",
    ).to_csv(output, index=False)
