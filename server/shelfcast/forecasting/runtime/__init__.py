"""Running the default model without torch, which is slow to load and to call."""
