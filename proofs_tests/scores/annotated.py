"""Small VCFs with the annotations of VEP and SnpEff."""

CSQ = (
    '##INFO=<ID=CSQ,Number=.,Type=String,Description="Consequence annotations from Ensembl VEP. Format: {}">'
)
ANN = "##INFO=<ID=ANN,Number=.,Type=String,Description=\"Functional annotations: 'Allele | Annotation | REVEL' \">"
PARTS = CSQ.format("Allele|Consequence|SYMBOL|REVEL")


def declared(name, number):
    return f'##INFO=<ID={name},Number={number},Type=String,Description="As in \\"ID=x,Number=9\\"">'


def vcf(header, *records):
    """Each record is given as POS REF ALT INFO."""
    rows = ("1\t{}\t.\t{}\t{}\t.\t.\t{}".format(*record.split()) for record in records)
    return "\n".join(
        ["##fileformat=VCFv4.2", *header, "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO", *rows, ""]
    )
