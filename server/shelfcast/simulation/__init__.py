"""A made-up chain of grocery stores whose true demand is known."""

from shelfcast.simulation.chain import Chain, simulate_chain
from shelfcast.simulation.links import with_lanes, with_warehouse

__all__ = ["Chain", "simulate_chain", "with_lanes", "with_warehouse"]
