"""What a token may call, and about which stores. Whatever is not listed here is for `admin` alone."""

from collections.abc import Iterable, Iterator
from functools import cache

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from shelfcast.errors import AccessError
from shelfcast.storage.tokens import Grant

_SCOPES = {
    "read": "PredictStock ListAtRisk ProposeOrders ProposeTransfers ListPurchaseOrders ExportPlan GetStatus "
    "GetDrafting ListDraftVersions ClassifyDemand ListTotals ListCameraDays",
    "push": "Push PushMany Sync",
    "camera": "SendFrame StreamFrames ListCameras",
    "draft": "DraftOrders SetDrafting",
}
SCOPE_OF = {method: scope for scope, methods in _SCOPES.items() for method in methods.split()}
# These keep to the token's stores themselves: a push's stores are in its rows, and the status is cut down.
_SELF_LIMITING = {"Push", "PushMany", "GetStatus"}


def check_scope(grant: Grant, method: str) -> None:
    if not grant.allows(scope := SCOPE_OF.get(method, "admin")):
        raise AccessError(f"{method} needs a token with the scope {scope}")


def keep_to(allowed: frozenset[str], method: str, request: Message, known: Iterable[str]) -> None:
    """Refuse a request about other stores. One about all stores becomes one about the token's."""
    if method in _SELF_LIMITING:
        return
    if not _store_fields(request.DESCRIPTOR):
        raise AccessError(f"{method} covers the whole chain, and the token is for some stores")
    if "stores" in request.DESCRIPTOR.fields_by_name and not (stores := request.stores):  # type: ignore[attr-defined]
        # A store that has yet to open would fail the call. Never leave it empty: that means all.
        stores.extend(sorted(allowed.intersection(known) or allowed))
    if not allowed.issuperset(_stores_in(request)):
        raise AccessError("the request names a store that the token is not for")


@cache
def _store_fields(message: Descriptor) -> list[FieldDescriptor]:
    ours = [field for field in message.fields if _is_ours(field.message_type)]
    named = [field for field in message.fields if field.name in ("store", "stores") and field not in ours]
    return named + [field for field in ours if field.message_type and _store_fields(field.message_type)]


def _is_ours(message: Descriptor | None) -> bool:
    return bool(message and message.full_name.startswith("shelfcast."))


def _stores_in(message: Message) -> Iterator[str]:
    for field in _store_fields(message.DESCRIPTOR):
        value = getattr(message, field.name)
        for each in value if field.is_repeated else [value]:
            yield from _stores_in(each) if field.message_type else [each]
