"""The counts and AUC of `costspace evaluate` on VEP's VCFs, as a user of cyvcf2 would write it: RULES LABEL VCF...

Only missense entries count. LABEL is a key of INFO, or "files" for a pathogenic VCF and then a benign one.
"""

import csv
import operator
import re
import sys
from bisect import bisect_left, bisect_right

from cyvcf2 import VCF

RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def side(text):
    if not text:
        return lambda score: False
    relation, number = re.fullmatch("([<>=]+)(.*)", text).groups()
    compare, bound = RELATIONS[relation], float(number)
    return lambda score: compare(score, bound)


def read(path, label, is_first, rules, variants):
    vcf = VCF(path)
    name = "CSQ" if "CSQ" in vcf else "ANN"
    parts = vcf.get_header_type(name)["Description"].strip('"').split("Format: ")[1].split("|")
    consequence, places = parts.index("Consequence"), [parts.index(rule["column"]) for rule in rules]
    for record in vcf:
        is_pathogenic = is_first if label == "files" else "athogenic" in record.INFO[label]
        for entry in record.INFO.get(name, "").split(","):
            if "missense_variant" not in entry:
                continue
            cells = entry.split("|")
            if "missense_variant" not in cells[consequence]:
                continue
            variant = record.CHROM, record.POS, record.REF, cells[0]
            if variant not in variants:
                variants[variant] = is_pathogenic, [None] * len(rules)
            scores = variants[variant][1]
            for number, place in enumerate(places):
                for text in cells[place].split("&"):
                    if text and text != ".":
                        score, before = float(text.rpartition("(")[2].rstrip(")")), scores[number]
                        scores[number] = score if before is None else rules[number]["worst"](score, before)


def main(rules_path, label, *paths):
    with open(rules_path) as file:
        rules = list(csv.DictReader(file, delimiter="\t"))
    for rule in rules:
        is_rising = rule["pathogenic_if"].startswith(">") or rule["benign_if"].startswith("<")
        rule["worst"] = max if is_rising else min
    variants = {}
    for path in paths:
        read(path, label, path == paths[0], rules, variants)
    print("name,tp,fn,tn,fp,missing_pathogenic,missing_benign,auc")
    for number, rule in enumerate(rules):
        classes = [
            [scores[number] for truth, scores in variants.values() if truth == kind] for kind in (1, 0)
        ]
        sick, well = (sorted(score for score in scores if score is not None) for scores in classes)
        benign, pathogenic = side(rule["benign_if"]), side(rule["pathogenic_if"])
        sets = (pathogenic, sick), (benign, sick), (benign, well), (pathogenic, well)
        halves = sum(bisect_left(well, score) + bisect_right(well, score) for score in sick)
        auc = halves / (2 * len(sick) * len(well))
        counts = [sum(map(*one, strict=True)) for one in sets] + [scores.count(None) for scores in classes]
        print(rule["tool"], *counts, auc if rule["worst"] is max else 1 - auc, sep=",")


if __name__ == "__main__":
    main(*sys.argv[1:])
