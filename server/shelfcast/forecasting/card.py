"""What is known about a trained model without loading it."""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import date

import numpy as np
import polars as pl

from shelfcast.arrays import Ints
from shelfcast.errors import InputError
from shelfcast.forecasting.models import family_of
from shelfcast.periods import Period

CARD_FILE = "card.json"
FORMAT = 2
ID_COLUMNS = ("store", "category", "sku")


@dataclass(frozen=True)
class ModelCard:
    name: str  # as given to `--model`, with any settings
    period: Period
    trained_as_of: date
    reads_silences: bool  # its history had enough silences to show how they end with stock on the books
    known: dict[str, list[str]]  # for each of ID_COLUMNS, the values that the model has learned
    settings: dict[str, float] = field(default_factory=dict)  # all of them, defaults too
    makers: list[str] = field(default_factory=list)  # what a forecast may be made by
    # Of a model that chooses among others: the settings of those that it uses, and its reasons in words.
    parts: dict[str, dict[str, float]] = field(default_factory=dict)
    choice: list[str] = field(default_factory=list)
    warm_since: date | None = None  # after a warm start: the as-of date of its last training from scratch
    sha256: str = field(default="", compare=False)  # of the saved weights

    @property
    def family(self) -> str:
        return family_of(self.name)

    def of_model(self, name: str, settings: dict[str, float]) -> ModelCard:
        """The card of another model of the same shop."""
        return replace(self, name=name, settings=settings, makers=[family_of(name)], parts={}, choice=[])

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
    def from_json(cls, text: str | bytes) -> ModelCard:
        try:
            card = json.loads(text)
            if card["format"] > FORMAT:
                raise InputError(
                    f"{CARD_FILE}: the model has format {card['format']}, "
                    f"and this release reads up to {FORMAT}. Upgrade shelfcast."
                )
            if card["format"] == 1:  # these hold copies of the TCN
                card |= {
                    "settings": {"copies": card["members"]},
                    "makers": ["tcn"],
                    "parts": {},
                    "choice": [],
                }
            return cls(
                str(card["name"]),
                Period(card["period"]),
                date.fromisoformat(card["trained_as_of"]),
                bool(card["reads_silences"]),
                {name: list(card["known"][name]) for name in ID_COLUMNS},
                _numbers(card["settings"]),
                list(card["makers"]),
                {name: _numbers(settings) for name, settings in dict(card["parts"]).items()},
                list(card["choice"]),
                date.fromisoformat(card["warm_since"]) if card.get("warm_since") else None,
                card.get("sha256", ""),
            )
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{CARD_FILE}: not a shelfcast model card ({error!r})") from error


def _numbers(settings: dict[str, float]) -> dict[str, float]:
    return {name: float(value) for name, value in dict(settings).items()}
