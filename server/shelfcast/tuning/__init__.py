"""Searching for a model's best settings. Optuna comes with the extra `tune`."""
