"""Our side of an ERP: reading its tables, keeping its drafts equal to ours, and checking its set-up."""
