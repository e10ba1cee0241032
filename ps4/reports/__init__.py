"""The reports that commands print: one calculation in full, and the published numbers beside ours."""
