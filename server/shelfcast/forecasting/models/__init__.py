"""The networks that read a series' recent past, one file each."""

from shelfcast.errors import InputError
from shelfcast.forecasting.models.tcn import TCN

ENCODERS = {"tcn": TCN}


def encoder_named(name: str) -> type[TCN]:
    if name not in ENCODERS:
        raise InputError(f"There is no model named {name!r}. Known models: {', '.join(ENCODERS)}.")
    return ENCODERS[name]
