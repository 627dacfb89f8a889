"""The transfer policies, by name."""

from shelfcast.chain_options import TransferChoice
from shelfcast.periods import Calendar
from shelfcast.planning.transfers.network import TransferPolicy
from shelfcast.planning.transfers.solver import solve
from shelfcast.tables.schema import Tables


def transfer_policy(name: str, tables: Tables, calendar: Calendar) -> TransferPolicy | None:
    """None moves nothing. A policy that learns does so here, from the sales before the as-of date."""
    choice = TransferChoice(name)
    if choice is TransferChoice.NONE or tables.lanes.is_empty():
        return None
    if choice is TransferChoice.SARSA:
        from shelfcast.planning.sarsa.policy import trained_policy  # scikit-learn is slow to load

        return trained_policy(tables, calendar)
    return solve
