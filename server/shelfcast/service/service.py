"""The service as the gateway sees it."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import date

from shelfcast.calls import told
from shelfcast.chain_options import ChainOptions
from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.inference.triton import Triton
from shelfcast.periods import Calendar, Period
from shelfcast.service.answering.answers import Answers, Problem
from shelfcast.service.cameras.cameras import Cameras
from shelfcast.service.clock import Clock
from shelfcast.service.drafting.daily import AutoDrafting
from shelfcast.service.drafting.options import DraftingOptions
from shelfcast.service.drafting.runs import Drafting
from shelfcast.service.erp.sync import ErpSync
from shelfcast.service.freshness import Freshness
from shelfcast.service.intake.intake import Changes, Intake, Push
from shelfcast.service.models.modelling import Models, ProgressBar
from shelfcast.service.models.preloading import Preloading
from shelfcast.service.models.retraining import Retraining
from shelfcast.service.tokens import Tokens
from shelfcast.settings import Recipe
from shelfcast.storage.database import Database
from shelfcast.storage.rows import RowStore
from shelfcast.tables.schema import Tables
from shelfcast_erp import Adapter

log = logging.getLogger(__name__)

SERVERS = {"postgres": "PostgreSQL", "triton": "Triton"}


@dataclass(frozen=True)
class Settings:
    clock: Clock = field(default_factory=Clock)
    period: Period | None = None  # days, unless the sales may be weekly totals
    recipe: Recipe = field(default_factory=Recipe)
    erp: Adapter | None = None
    sync_seconds: float = 60
    chain: ChainOptions = field(default_factory=ChainOptions)
    drafting: DraftingOptions = field(default_factory=DraftingOptions)
    progress: ProgressBar = nullcontext
    days_held_back: int = 0  # from the first model, which the demo can then score at once


class Service:
    def __init__(self, database: Database, triton: Triton, settings: Settings) -> None:
        self.database, self.triton, self.settings = database, triton, settings
        self._store = RowStore()
        self._intake = Intake(database, self._store, settings.clock, settings.chain.region)
        self._models = models = Models(
            database, settings.recipe, settings.progress, settings.days_held_back, settings.chain.region
        )
        self.answers = Answers(
            database, self._store, models, triton, settings.clock, settings.period, settings.chain
        )
        self.retraining = Retraining(database, models, self.answers, triton)
        self.cameras = Cameras(database, triton, settings.clock, self.answers.refresh)
        self.tokens = Tokens(database)
        self.outages: dict[str, str] = {}  # why each of our servers cannot be reached
        self.erp = ErpSync(settings.erp, self._intake) if settings.erp else None
        self.freshness = Freshness(database, settings.clock, settings.chain.region)
        self.drafting = Drafting(
            database, self.answers, self.erp, self.freshness, settings.clock, settings.drafting
        )
        self.auto_drafting = AutoDrafting(self.drafting)
        self.started, self.stopping = threading.Event(), threading.Event()

    def start(self, take_folder: Callable[[], Tables] | None = None) -> None:
        """Load or sync, train if there is no model, and forecast. With no data, it waits for pushes.

        `take_folder` hands the tables over, so that their memory is free once they are stored.
        """
        self.triton.ping()
        self.database.migrate()
        self.tokens.reload()
        today = Calendar(self.settings.clock.pinned or date.today(), self.answers.period)
        preloading = Preloading(self.database, self._models, self.triton, today)
        if take_folder:
            self._intake.load_folder(take_folder())
        if self.erp:
            try:
                self.erp.sync()
            except InputError, UnavailableError:
                if not self.row_counts()["stock"]:
                    raise
        self.freshness.refresh()
        self.triton.check()  # at a restart, its probe has been loaded meanwhile
        state = self.answers.refresh()
        if not isinstance(state, Problem):
            preloading.end(state.model.bundle)
        elif state.may_pass or take_folder:
            raise UnavailableError(state.message)
        self.started.set()
        self.answers.on_change()

    def push(self, pushes: Mapping[str, Push], validate_only: bool = False) -> Changes:
        if self.erp:
            self.erp.refuse_pushes(pushes)
        changes = self._intake.push(pushes, validate_only)
        self.answers.refresh()
        self.freshness.refresh()
        return changes

    def sync(self) -> Changes:
        if not self.erp:
            raise StateError("the service was started without --erp")
        changes = self.erp.sync()
        self.answers.refresh()
        self.freshness.refresh()
        return changes

    def row_counts(self) -> dict[str, int]:
        with self.database.reading() as connection:
            return {name: table.records.height for name, table in self._store.read(connection).items()}

    def check_server(self, name: str) -> None:
        """One of SERVERS. Rereading the tokens is what shows that the database is there."""
        try:
            {"postgres": self.tokens.reload, "triton": self.triton.ping}[name]()
        except UnavailableError as error:
            news = "" if name in self.outages else str(error)
            self.outages[name] = str(error)
        else:
            news = f"{SERVERS[name]} answers again" if self.outages.pop(name, None) else ""
        if news:
            log.warning("%s", news)
            self.answers.on_change()

    def fit_to_show(self, error: Exception) -> Exception:
        """Why there are no forecasts may name any store's rows."""
        state = self.answers.state
        return (
            type(error)(self.problem) if isinstance(state, Problem) and str(error) == state.message else error
        )

    @property
    def problem(self) -> str:
        if not isinstance(state := self.answers.state, Problem):
            return ""
        return told(state.message, "there are no forecasts now")

    @property
    def is_working(self) -> bool:
        """A service that waits for its first rows is working, or no balancer would send them."""
        state = self.answers.state
        held_up = bool(self.outages) or (isinstance(state, Problem) and state.may_pass)
        return self.started.is_set() and not self.stopping.is_set() and not held_up

    @property
    def model_version(self) -> str:
        state = self.answers.state
        return "" if isinstance(state, Problem) else state.model.version

    @property
    def stores(self) -> Sequence[str]:
        state = self.answers.state
        return () if isinstance(state, Problem) else state.stores
