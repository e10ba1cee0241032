"""What a variant is: its spellings, and which rows are the same."""

import random
from contextlib import suppress

import polars as pl
import pytest

from exactgeom import InputError
from exactgeom.io.variants.keys import key_of_name, with_keys
from exactgeom.io.variants.names import build_of, chromosome_of, parse_name
from exactgeom.io.variants.sites import Site

SAME = [
    ["1-100-C-G", "chr1:100:c:g", "1_99_ACT_AGT", "chr1:g.100C>G", "NC_000001.11:99:C:G", "1:g.100delCinsG"],
    ["X-100-CA-C", "23:101:A:-", "chrX:g.101del", "NC_000023.10:g.101delA", "NC_000023.11:100:AAA:AA"],
    ["1-100-C-CAG", "1 100 - AG", "1:g.100_101insAG", "1:g.101_102dupAG"],
    ["chrM-3243-A-G", "m.3243A>G", "NC_012920.1:m.3243A>G", "MT:3243:A:G"],
    ["c.68_69del", "c.68_69delAG"],
    ["BRCA1:c.68_69del2", "BRCA1 c.68_69del (p.Glu23fs)"],
    ["BRCA2 c.68_69del", "brca2:c.68_69del"],
    ["p.Arg502Ter", "p.(R502*)", "p.R502X"],
]


def test_spellings_of_one_variant_have_one_key_and_no_other_has_it():
    keys = [set(map(key_of_name, names)) for names in SAME]
    assert [len(one) for one in keys] == [1] * len(SAME)
    assert len(set.union(*keys)) == len(SAME)


def test_two_sites_have_the_same_key_only_if_they_make_the_same_sequence():
    rng, genome, made = random.Random(0), "GCACAAATTG", {}
    for _ in range(5000):
        start, end = sorted(rng.choices(range(1, len(genome)), k=2))
        new = "".join(rng.choices("AC", k=rng.randrange(4)))
        sequence = genome[:start] + new + genome[end:]
        assert made.setdefault(Site("1", start, genome[start:end], new).key, sequence) == sequence


def test_a_block_of_rows_has_the_keys_of_their_names():
    rows = [
        ("chr1", "100", "c", "G"),
        ("23", "99.0", "ACT", "AGT"),
        ("X", "7", "-", "T"),
        ("1", "5", "na", "na"),
    ]
    block = pl.DataFrame(rows, schema=list("0123"), orient="row")
    keys = with_keys(block, {"chrom": 0, "pos": 1, "ref": 2, "alt": 3})["variant"].to_list()
    assert keys == [*map(key_of_name, ["1-100-C-G", "X-100-C-G", "X-7-A-AT"]), None]


@pytest.mark.parametrize("name", ["c.121delAAG", "c.100_105insA", "c.9_5del", "1:g.100_101delA"])
def test_a_name_that_contradicts_itself_is_an_error(name):
    with pytest.raises(InputError):
        parse_name(name)


def test_a_mangled_name_gives_a_variant_or_none_or_our_error():
    rng, names, read = random.Random(0), [name for names in SAME for name in names], 0
    pieces = [*"0123456789ACGT_-+*.:>() ", "del", "ins", "dup", "9" * 5000, "\u0663", "\u00df", "c.", "p."]
    for _ in range(10_000):
        name = list(rng.choice(names))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(name) + 1)
            name[at : at + rng.randrange(3)] = rng.choices(pieces, k=rng.randrange(2))
        text = "".join(name)
        chromosome_of(text), build_of(text), key_of_name(text)
        with suppress(InputError):
            read += parse_name(text) is not None
    assert 1000 < read < 9000
