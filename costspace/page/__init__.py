"""The report: one HTML file that stands alone and needs no network. Start at `reporting`."""
