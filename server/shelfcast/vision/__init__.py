"""Cameras: counting people, reading the weather, and hiding faces."""
