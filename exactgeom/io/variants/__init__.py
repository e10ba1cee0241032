"""What a variant is: how it is spelled, when two are the same, and the files that list variants.

A `Site` (`sites`) is a variant on the genome, and a `Change` (`hgvs`) is one on a transcript. `names` reads either from
text, and `transcripts` turns one into the other. `columns` finds where a table names its variants, and `keys` says
which of its rows are the same. `consequences` has the terms for what a variant does.
`files` opens a VCF (`vcf`), or a table of VEP, ANNOVAR or anyone else.
"""
