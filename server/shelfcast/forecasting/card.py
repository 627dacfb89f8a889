"""What is known about a trained model without loading it."""

import json
from dataclasses import asdict, dataclass
from datetime import date

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.errors import InputError
from shelfcast.periods import Period

CARD_FILE = "card.json"
FORMAT = 1
ID_COLUMNS = ("store", "category", "sku")


@dataclass(frozen=True)
class ModelCard:
    name: str
    period: Period
    trained_as_of: date
    members: int
    reads_silences: bool  # its history had enough silences to show how they end with stock on the books
    known: dict[str, list[str]]  # for each of ID_COLUMNS, the values that the model has learned

    def ids(self, series: pl.DataFrame) -> Ints:
        """Shape (series, ID_COLUMNS). Zero stands for a value that the model has not met."""
        numbers = [
            pl.col(name).replace_strict(values, range(1, len(values) + 1), default=0, return_dtype=pl.Int64)
            for name, values in ((name, self.known[name]) for name in ID_COLUMNS)
        ]
        return np.ascontiguousarray(series.with_columns(numbers).select(ID_COLUMNS).to_numpy(), np.int64)

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self), default=str)

    @classmethod
    def from_json(cls, text: str | bytes) -> "ModelCard":
        try:
            card = json.loads(text)
            if card["format"] > FORMAT:
                raise InputError(
                    f"{CARD_FILE}: the model has format {card['format']}, "
                    f"and this release reads up to {FORMAT}. Upgrade shelfcast."
                )
            as_of = date.fromisoformat(card["trained_as_of"])
            known = {name: list(card["known"][name]) for name in ID_COLUMNS}
            return cls(
                card["name"],
                Period(card["period"]),
                as_of,
                int(card["members"]),
                bool(card["reads_silences"]),
                known,
            )
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{CARD_FILE}: not a shelfcast model card ({error!r})") from error
