"""Results as fields, as sentences, and beside the published numbers."""
