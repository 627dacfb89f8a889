"""Fitting and calibrating the networks."""
