"""From frames to the footfall and weather of `store_days`."""
