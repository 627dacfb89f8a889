"""Ids that no table could hold are a fault in the caller, whichever call they come in."""

from collections.abc import Iterable
from functools import cache

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message

from shelfcast.errors import InputError

LONGEST_ID = 1_000


def check_id(field: str, text: str) -> None:
    if not text.strip() or "\0" in text or len(text) > LONGEST_ID:
        raise InputError(f"{field} is not an id: give 1 to {LONGEST_ID:,} characters, with no NUL")


def check_ids(request: Message) -> None:
    """Those in the request's own fields."""
    for field, repeated in _id_fields(request.DESCRIPTOR):
        value = getattr(request, field)
        named: Iterable[tuple[str, str]] = (
            ((f"{field}[{place}]", text) for place, text in enumerate(value))
            if repeated
            else [(field, value)]
        )
        for name, text in named:
            # In a push, the store "" is the chain-wide rows.
            if text or (field, request.DESCRIPTOR.name) != ("stores", "PushRequest"):
                check_id(name, text)


@cache
def _id_fields(message: Descriptor) -> list[tuple[str, bool]]:
    return [
        (field.name, field.is_repeated)
        for field in message.fields
        if field.name in ("store", "stores", "skus", "order_id")
    ]
