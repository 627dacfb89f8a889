"""Starting and stopping PostgreSQL and Triton as child processes."""
