"""Low, medium and high demand: for the analysis by locality, and for the transfer policy that learns."""
