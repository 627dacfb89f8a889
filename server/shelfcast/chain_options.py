"""What the commands can be told about the chain as a whole. `shelfcast --help` reads this module."""

from dataclasses import dataclass
from enum import StrEnum

from shelfcast.settings import setting


class TransferChoice(StrEnum):
    SOLVER = "solver"
    SARSA = "sarsa"
    NONE = "none"


TRANSFERS_HELP = "How transfers over `lanes` are chosen."


@dataclass(frozen=True)
class ChainOptions:
    """Which stores are served, and transfers among them."""

    region: str | None = setting(None, "Sync, serve and draft only for the stores with this `region`.")
    transfers: TransferChoice = setting(TransferChoice.SOLVER, TRANSFERS_HELP)
