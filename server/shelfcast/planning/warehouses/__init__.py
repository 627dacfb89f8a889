"""Stores that supply other stores: their demand, and sharing out their stock when it is short."""
