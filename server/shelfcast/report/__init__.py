"""The output files: CSV, and pages that open offline."""
