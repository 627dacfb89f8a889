"""The tensors that a model reads."""
