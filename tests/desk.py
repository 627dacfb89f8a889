"""Drafting as the service wires it, but on demand that is known exactly, so that no model is needed."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import polars as pl

from shelfcast.chain_options import TransferChoice
from shelfcast.forecasting.forecast import Forecast
from shelfcast.periods import Calendar, Period
from shelfcast.planning.transfers.policies import transfer_policy
from shelfcast.service.answering.inputs import InputReader
from shelfcast.service.answering.outlook import by_date
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.drafting.daily import AutoDrafting
from shelfcast.service.drafting.options import DraftingOptions
from shelfcast.service.drafting.runs import Drafting
from shelfcast.service.erp.sync import ErpSync
from shelfcast.service.freshness import Freshness
from shelfcast.service.intake.intake import Intake, Push
from shelfcast.service.intake.scope import Scope
from shelfcast.storage.drafting.drafts import Status, list_orders
from shelfcast.storage.rows import RowStore
from tests.planning.known import exact_demand


class KnownForecasts:
    def __init__(self, tables, calendar, rates):
        self.calendar = calendar
        self._rates = np.array(
            [rates.get(key, 0) for key in tables.stock.select("store", "sku").rows()], float
        )

    def through(self, periods):
        demand, sold = (
            exact_demand(np.repeat(self._rates[:, None], periods, axis=1)),
            np.ones(len(self._rates), bool),
        )
        return Forecast(self.calendar, demand, sold, np.zeros(len(sold), int), ~sold)

    def policy(self, name, tables):
        return transfer_policy(name, tables, self.calendar)


class KnownAnswers:
    """By (store, sku), `needs` stands in for min_stock, and `rates` is the demand of each day."""

    def __init__(self, database, store, clock, region):
        self._reader, self._region = InputReader(database, store, clock, Period.DAY, region), region
        self.needs, self.rates, self._snapshot = {}, {}, None

    def current(self):
        return self._snapshot or self.refresh()

    def refresh(self):
        inputs = self._reader.read()
        version = repr((inputs.revisions, inputs.days, self.needs, self.rates))
        if not self._snapshot or self._snapshot.version != version:
            model, outlooks = SimpleNamespace(version="known-1"), self._outlooks(inputs.tables, inputs.days)
            self._snapshot = Snapshot(version, model, outlooks, 0, self._region)
        return self._snapshot

    def _outlooks(self, tables, days):
        needs = [
            self.needs.get((store, sku), least)
            for store, sku, least in tables.stock["store", "sku", "min_stock"].rows()
        ]
        # With no time of count, a need does not depend on the hour.
        stock = tables.stock.with_columns(
            min_stock=pl.Series(needs, dtype=float), counted_at=pl.lit(None, pl.Datetime("us"))
        )
        tables = replace(tables, stock=stock)
        dates = [(stores, KnownForecasts(tables, Calendar(day), self.rates)) for day, stores in days.items()]
        return by_date(tables, dates, TransferChoice.SOLVER)


class Desk:
    def __init__(self, database, clock, adapter=None, region=None, **options):
        store = RowStore()
        self.database, self.intake = database, Intake(database, store, clock, region)
        self.erp = adapter and ErpSync(adapter, self.intake)
        self.answers = KnownAnswers(database, store, clock, region)
        self.needs, self.rates = self.answers.needs, self.answers.rates
        self.freshness = Freshness(database, clock, region)
        self.drafting = Drafting(
            database, self.answers, self.erp, self.freshness, clock, DraftingOptions(**options)
        )
        self.auto = AutoDrafting(self.drafting)

    def push(self, table, *rows):
        self.intake.push({table: Push(pl.DataFrame(rows), Scope())})
        self.answers.refresh()

    def orders(self, status="draft"):
        with self.database.reading() as connection:
            return list_orders(connection, (), Status(status), 0, 100)[0]

    def ordered(self):
        return {
            (order.store, line["sku"]): line["quantity"] for order in self.orders() for line in order.lines
        }

    def alerts(self, store, sku):
        alerts = self.answers.refresh().plan(28).alerts.filter(store=store, sku=sku)
        return dict(alerts.select("kind", "message").rows())
