"""Running models in Triton."""
