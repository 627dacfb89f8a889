"""The connection to shelfcast's gateway."""

from contextlib import contextmanager

from odoo.exceptions import UserError

# Odoo ends a worker whose request takes 120 seconds.
TIMEOUT_SECONDS = 100


@contextmanager
def gateway(env):
    """A client. It commits first: the gateway calls Odoo back, and would wait for this request's locks."""
    # Imported here, since gRPC must not start before Odoo forks its workers.
    from shelfcast_client import Client, ShelfcastError

    setting = env["ir.config_parameter"].sudo().get_param
    if not (address := setting("shelfcast.address")):
        raise UserError(env._("Give the gateway's address in Settings, under shelfcast."))
    address = address.strip().removeprefix("https://").removeprefix("http://").rstrip("/")
    certificates = setting("shelfcast.root_certificates")
    access = {"token": setting("shelfcast.token") or None}
    access["root_certificates"] = certificates.encode() if certificates else None
    env.cr.commit()
    try:
        with Client(address, timeout=TIMEOUT_SECONDS, **access) as client:
            yield client
    except ValueError as error:
        raise UserError(env._("Check shelfcast's settings: %s", error)) from None
    except ShelfcastError as error:
        if error.code.name == "UNAVAILABLE":
            raise UserError(
                env._(
                    "shelfcast at %(address)s is unavailable. The forecasts shown are the last ones fetched."
                    "\n\n%(cause)s",
                    address=address,
                    cause=error,
                )
            ) from None
        raise UserError(env._("shelfcast says: %s", error)) from None
