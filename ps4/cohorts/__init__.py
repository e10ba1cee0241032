"""From counts as people report them to independent studies of people: alleles, names of variants, and overlap."""
