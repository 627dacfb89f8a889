"""From the counts of single frames to a day's person-hours. Arrays in and out; NaN is unknown."""
