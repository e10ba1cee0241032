"""The counts and AUC of `costspace evaluate`, as a user of Polars would write it: RULES LABEL TABLE..."""

import operator
import re
import sys

import polars as pl

RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def plain(name):
    return re.sub(r"\W|_", "", name).lower()


def holds(score, side):
    if not side:
        return pl.lit(False)
    relation, number = re.fullmatch("([<>=]+)(.*)", side).groups()
    return RELATIONS[relation](score, float(number))


def read(path, label, columns):
    separator = "\t" if path.endswith(".tsv") else ","
    table = pl.scan_csv(path, separator=separator, null_values=["NA", "."], infer_schema=False)
    titles = {plain(title): title for title in table.collect_schema().names()}
    types = {titles[column]: pl.Float64 for column in columns}
    table = pl.scan_csv(
        path, separator=separator, null_values=["NA", "."], infer_schema=False, schema_overrides=types
    )
    sick = pl.col(titles[label]).str.contains("athogenic", literal=True).alias("sick")
    return table.select(sick, *(pl.col(titles[column]).alias(column) for column in columns))


def main(rules_path, label, *paths):
    rules = pl.read_csv(rules_path, separator="\t", comment_prefix="#").rows()
    table = pl.concat([read(path, plain(label), [plain(rule[1]) for rule in rules]) for path in paths])
    sick, results = pl.col("sick"), []
    for tool, column, benign_if, pathogenic_if in rules:
        score = pl.col(plain(column))
        benign, pathogenic, missing = holds(score, benign_if), holds(score, pathogenic_if), score.is_null()
        sets = [
            pathogenic & sick,
            benign & sick,
            benign & ~sick,
            pathogenic & ~sick,
            missing & sick,
            missing & ~sick,
        ]
        p, b = ((side & ~missing).sum().cast(pl.Float64) for side in (sick, ~sick))
        is_rising = (pathogenic_if or "").startswith(">") or (benign_if or "").startswith("<")
        auc = (score.rank(descending=not is_rising).filter(sick).sum() - p * (p + 1) / 2) / (p * b)
        results += [value.alias(f"{tool} {i}") for i, value in enumerate([*(one.sum() for one in sets), auc])]
    values = table.collect().select(results).row(0)
    print("name,tp,fn,tn,fp,missing_pathogenic,missing_benign,auc")
    for number, rule in enumerate(rules):
        print(rule[0], *values[7 * number : 7 * number + 7], sep=",")


if __name__ == "__main__":
    main(*sys.argv[1:])
