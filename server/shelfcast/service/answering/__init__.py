"""From the stored rows to a snapshot of every answer, redoing only what a change concerns."""
