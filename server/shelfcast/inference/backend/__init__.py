"""Inside Triton: the backend that runs each model.py, and what the models share."""
