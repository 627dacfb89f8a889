"""A made-up chain of grocery stores whose true demand is known."""

from shelfcast.simulation.chain import Chain, simulate_chain

__all__ = ["Chain", "simulate_chain"]
