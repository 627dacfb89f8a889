"""The chain seen as a whole: demand classes by locality, and totals."""
