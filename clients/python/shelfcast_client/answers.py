"""A list of messages that knows where it came from, and turns into a data frame."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import zip_longest
from typing import Any, Literal, TypeVar

from google.protobuf.message import Message

from shelfcast_client.v1.forecast_pb2 import Prediction

Row = TypeVar("Row", bound=Message)


class Answer(list[Row]):
    model_version = ""
    data_age_seconds = 0.0
    period_days = 1

    def __init__(self, kind: type[Row]) -> None:
        self._kind = kind

    def add_page(self, page: Any, field: str) -> None:
        self.extend(getattr(page, field))
        self.model_version = getattr(page, "model_version", "")
        self.data_age_seconds = getattr(page, "data_age_seconds", 0.0)
        self.period_days = getattr(page, "period_days", 1)

    def to_frame(self, library: Literal["polars", "pandas", "pyarrow"] = "polars") -> Any:
        """A row for each message, or for each of its periods or lines. Periods count from 0.

        A prediction's rows also have the `date` on which their period starts, and its `place` in the list.
        """
        import narwhals

        by_message = [list(_rows(message)) for message in self]
        rows = [row for own in by_message for row in own]
        names = dict.fromkeys(name for row in rows or _rows(self._kind()) for name in row)
        columns = {name: [row.get(name) for row in rows] for name in names}
        if {"as_of", "period"} <= columns.keys():
            columns["date"] = list(map(self._start, columns["as_of"], columns["period"]))
        if self._kind is Prediction:  # what-ifs of one series differ in nothing else
            columns["place"] = [place for place, own in enumerate(by_message) for _ in own]
        return narwhals.from_dict(columns, backend=library).to_native()

    def _start(self, as_of: Any, period: Any) -> date | None:
        return date.fromisoformat(as_of) + timedelta(period * self.period_days) if as_of else None


def _rows(message: Message) -> Iterator[dict[str, Any]]:
    own: dict[str, Any] = {}
    lists: dict[str, Any] = {}
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            own |= {f"{field.name}.{key}": value[key] for key in sorted(value)}
        elif field.is_repeated:
            lists[field.name] = value
        elif field.has_presence and not message.HasField(field.name):
            own[field.name] = None
        elif field.enum_type:
            own[field.name] = field.enum_type.values_by_number[value].name
        else:
            own[field.name] = value.ToDatetime() if hasattr(value, "ToDatetime") else value
    if not any(lists.values()):
        yield own
    for period, values in enumerate(zip_longest(*lists.values())):
        if isinstance(values[0], Message):
            yield from (own | line for line in _rows(values[0]))
        else:
            yield own | {"period": period} | dict(zip(lists, values, strict=True))
