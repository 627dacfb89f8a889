"""Loading the model into Triton at a restart, while the gateway is still reading the rows."""

import threading
from contextlib import suppress

from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.inference.repository import Bundle, demand_bundle
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar
from shelfcast.service.models.modelling import Models
from shelfcast.storage.database import Database
from shelfcast.storage.models import chosen_model, read_model


class Preloading:
    """Only the rows tell which model will answer, but as a rule it is the one that was chosen last."""

    def __init__(self, database: Database, models: Models, triton: Triton, today: Calendar) -> None:
        self._triton = triton
        self._bundle: Bundle | None = None
        # What is wrong with a model is reported when it comes to answer, if it does.
        with suppress(StateError), database.reading() as connection:
            if record := chosen_model(connection, today, region=models.region, **models.stated):
                self._bundle = demand_bundle(read_model(connection, record))
        self._thread = threading.Thread(target=self._load, daemon=True)
        self._thread.start()

    def end(self, answering: Bundle) -> None:
        """Unload it if the guess was wrong."""
        if self._bundle and self._bundle.name != answering.name:
            self._thread.join()
            self._triton.retire(self._bundle)

    def _load(self) -> None:
        if self._bundle:
            with suppress(InputError, UnavailableError):
                self._triton.publish(self._bundle)
