"""`make bench`: every feature through every interface, beside the peers, in one table."""
