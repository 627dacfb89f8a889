"""Replaying a shop's own past, to see how shelfcast would have forecast and ordered."""
