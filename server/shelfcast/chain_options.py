"""What the commands can be told about the chain as a whole. `shelfcast --help` reads this module."""

from dataclasses import dataclass, field
from enum import StrEnum


class TransferChoice(StrEnum):
    SOLVER = "solver"
    SARSA = "sarsa"
    NONE = "none"


TRANSFERS_HELP = "How transfers over `lanes` are chosen."


@dataclass(frozen=True)
class ChainOptions:
    """Which stores are served, and transfers among them."""

    region: str | None = field(
        default=None, metadata={"help": "Sync, serve and draft only for the stores with this `region`."}
    )
    transfers: TransferChoice = field(default=TransferChoice.SOLVER, metadata={"help": TRANSFERS_HELP})
