"""Reading the weather from a frame."""
