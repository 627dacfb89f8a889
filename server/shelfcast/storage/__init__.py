"""All the service's state, in PostgreSQL: rows, stock history, drafts and models."""
