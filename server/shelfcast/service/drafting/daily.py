"""Drafting by itself: once a day at each store's own time, and again for drafts that had to wait."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

import polars as pl

from shelfcast.errors import InputError, UnavailableError
from shelfcast.service.drafting.limits import Limited
from shelfcast.service.drafting.runs import Drafting, Outcome
from shelfcast.storage.drafting.drafts import PARTIES, refusals, unsent_counts
from shelfcast.storage.drafting.switches import Switch, Switches, note_stores, set_switches
from shelfcast.tables.problems import shown

log = logging.getLogger(__name__)

TICK_SECONDS = 15
NOT_SENT = "Drafts could not be sent"
_MOST_NAMED = 5


@dataclass(frozen=True)
class StoreDrafting:
    store: str
    switch: Switch
    draft_at: str
    waiting: int
    refused: list[tuple[str, str]]  # each draft's source, and why

    @property
    def report(self) -> str:
        """A refusal may come long after the run, from the outbox's job."""
        refusals = [f" The ERP refused the order on {source}: {why}" for source, why in self.refused]
        return (self.switch.report + _first_of(refusals)).strip()


class AutoDrafting:
    def __init__(self, drafting: Drafting) -> None:
        self._drafting, self._database, self._options = drafting, drafting.database, drafting.options

    def tick(self) -> None:
        """Do what is due. Two gateways may both find it so, and then draft once."""
        drafting, states = self._drafting, self.states()
        snapshot = drafting.answers.current()
        times = drafting.clock.local_times(snapshot.tables.stock, snapshot.tables.stores)
        due = {state.store: state.switch.mode for state in states if _is_due(state, times.get(state.store))}
        retries = [each.store for each in states if each.switch.wanted or (each.waiting and drafting.writes)]
        with self._database.reading() as connection:
            held = drafting.held_stores(connection, snapshot, [*due, *retries])
        # A held store stays due, so that it is drafted as soon as its data is current again.
        reports = {state.store: state.switch.report for state in states}
        self._report({store: why for store, why in held.items() if store in due and reports[store] != why})
        shadowed = [store for store, mode in due.items() if mode == "shadow" and store not in held]
        scheduled = [store for store, mode in due.items() if mode == "on" and store not in held]
        retries = [store for store in retries if store not in held and store not in scheduled]
        todays = {store: now.date() for store, now in times.items()}
        if shadowed:
            self._report(_summaries(drafting.preview(shadowed), shadowed, "Would have drafted"), todays)
        if scheduled or retries:
            drafting.sync()
            # What the sync brought may hold a store after all.
            if retries:
                retries = (retried := drafting.record(retries, "retry")).planned
            if scheduled:
                scheduled = (outcome := drafting.record(scheduled, "schedule")).planned
                self._report(_summaries(outcome, scheduled, "Drafted"), todays)
            self._deliver(scheduled + retries, reports)
            if retries:
                self._report(_summaries(retried, retries, "After a wait, drafted"))

    def states(self, stores: Sequence[str] = ()) -> list[StoreDrafting]:
        own, tables = self._drafting.own(stores), self._drafting.answers.current().tables
        with self._database.reading() as connection:
            switches, waiting = Switches(connection, self._options.auto_draft), unsent_counts(connection)
            refused = refusals(connection)
        times = dict.fromkeys(own, self._options.draft_at)
        times.update(tables.stores.select("store", "draft_at").drop_nulls().iter_rows())
        return [
            StoreDrafting(store, switches[store], times[store], waiting.get(store, 0), refused.get(store, []))
            for store in own
        ]

    def switch(
        self, stores: Sequence[str], mode: str | None, stopped: bool | None, validate_only: bool = False
    ) -> None:
        """With no `stores`, for the whole chain. That needs no forecast, so it can always be stopped."""
        if mode is None and stopped is None:
            raise InputError("give a mode, or stopped")
        if stores:
            self._drafting.own(stores)
        with self._database.writing() as connection:
            before = Switches(connection, self._options.auto_draft)
            if stores and stopped is False and before.chain.stopped:
                raise InputError(
                    f"stores: {shown(stores[0])} is stopped with the whole chain, so resume that"
                )
            if mode:
                set_switches(connection, stores, mode=mode, last_run=None)
            if stopped is not None:
                set_switches(connection, stores, stopped=stopped)
            if validate_only:
                connection.rollback()

    def _deliver(self, stores: list[str], reports: dict[str, str]) -> None:
        """A failed sync shows in the service's status. Why sending fails shows in the stores' reports."""
        try:
            self._drafting.deliver(stores)
        except (InputError, UnavailableError) as error:
            report = f"{NOT_SENT}: {error}"
            self._report({store: report for store in stores if reports[store] != report})
            raise

    def _report(self, reports: dict[str, str], todays: dict[str, date] | None = None) -> None:
        """With `todays`, the stores have had their run."""
        if not reports:
            return
        with self._database.writing() as connection:
            for store, report in reports.items():
                log.info("Automatic drafting for %s: %s", shown(store), report)
                note_stores(
                    connection, [store], report=report, **({"last_run": todays[store]} if todays else {})
                )


def _is_due(state: StoreDrafting, now: datetime | None) -> bool:
    if not now or state.switch.mode == "off" or state.switch.last_run == now.date():
        return False
    hour, minute = map(int, state.draft_at.split(":")[:2])
    return (now.hour, now.minute) >= (hour, minute)


def _summaries(outcome: Outcome | Limited, stores: list[str], verb: str) -> dict[str, str]:
    value = (pl.col("quantity") * pl.col("unit_cost")).filter(pl.col("kind") == "purchase").sum()
    totals = outcome.lines.group_by("store").agg(pl.struct(PARTIES).n_unique().alias("n"), pl.len(), value)
    figures = {store: rest for store, *rest in totals.iter_rows()}
    held = defaultdict(list)
    for each in outcome.held:
        held[each.store].append(f" Held back {' '.join((each.source, each.sku)).strip()}: {each.message}")
    text = "{} {} order(s) of {} line(s), with purchases worth {:,.2f}."
    return {
        store: text.format(verb, *figures.get(store, (0, 0, 0))) + _first_of(held[store]) for store in stores
    }


def _first_of(sentences: list[str]) -> str:
    more = len(sentences) - _MOST_NAMED
    return "".join(sentences[:_MOST_NAMED]) + (f" And {more} more." if more > 0 else "")
