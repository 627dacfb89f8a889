"""Keeping the model good: retraining on a schedule, a trial before each change, and going back."""

import logging
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import sqlalchemy as sa

from shelfcast.errors import InputError, StateError
from shelfcast.forecasting.card import CARD_FILE, ModelCard
from shelfcast.forecasting.recent import RECENT_DAYS, Accuracy, Exam
from shelfcast.inference.repository import Bundle, demand_bundle
from shelfcast.inference.triton import Triton
from shelfcast.service.answering.answers import Answers
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.models.modelling import Models, ServedModel
from shelfcast.service.models.trainer import train_apart
from shelfcast.storage.database import Database
from shelfcast.storage.models import ModelRecord, choose_model, list_models, read_model
from shelfcast.tables.problems import shown

log = logging.getLogger(__name__)

_RECENT = timedelta(RECENT_DAYS)


class Retraining:
    def __init__(self, database: Database, models: Models, answers: Answers, triton: Triton) -> None:
        self._database, self._models, self._answers, self._triton = database, models, answers, triton
        self.live: Accuracy | None = None
        self._scored: object = None
        self._tried_on: date | None = None

    def if_due(self) -> None:
        """One that fails is tried again the next day, since each try may cost a whole training."""
        interval, state = timedelta(self._models.recipe.retrain_days), self._answers.state
        if not (interval and isinstance(state, Snapshot)):
            return
        today, period = state.outlooks[0].calendar.as_of, state.period.value
        with self._models.training_turn() as connection:  # in the turn, so that one gateway does it
            if self._tried_on == today or any(
                record.period == period and today - interval < record.trained_on <= today
                for record in list_models(connection, self._models.region)
            ):
                return
            self._tried_on = today
            self._try(connection, warm=True)
        self._answers.refresh()

    def now(self, force: bool = False) -> ModelRecord:
        with self._models.training_turn() as connection:
            record = self._try(connection, force=force)
        self._answers.refresh()
        return record

    def versions(self) -> list[ModelRecord]:
        with self._database.reading() as connection:
            return list_models(connection, self._models.region)

    def use(self, version: str, validate_only: bool = False) -> None:
        if not (record := next((each for each in self.versions() if each.version == version), None)):
            raise InputError(f"version {shown(version)} is not a stored model")
        tables, today = self._answers.inputs()
        with self._database.writing() as connection:
            model = ServedModel.of(record, read_model(connection, record))
            choose_model(connection, record.number)
            answering = self._models.suitable(connection, tables, today)
            if not answering or answering.number != record.number:
                raise StateError(
                    f"{version} does not fit this service: it has another period or recipe, "
                    "has seen sales after the as-of date, or knows too little of today's history"
                )
            if validate_only:
                connection.rollback()
            else:
                self._triton.publish(model.bundle)
        self._answers.refresh()

    def score_live(self) -> None:
        """What the model said of the last week, against what sold. None until it has not seen that week."""
        if not isinstance(snapshot := self._answers.state, Snapshot):
            return
        outlook, model = snapshot.outlooks[0], snapshot.model
        if outlook.forecasts is not self._scored:
            unseen = model.card.trained_as_of <= outlook.calendar.as_of - _RECENT
            scored = unseen and self._score(Exam(outlook.tables, outlook.calendar), model.card, model.bundle)
            self.live, self._scored = scored or None, outlook.forecasts

    def _try(self, connection: sa.Connection, *, force: bool = False, warm: bool = False) -> ModelRecord:
        tables, today = self._answers.inputs()
        state = self._answers.state
        rival = state.model if isinstance(state, Snapshot) and not force else None
        exam = Exam(tables, today)
        to_beat = rival and self._score(exam, rival.card, rival.bundle)
        if rival and not to_beat:
            raise StateError(f"there are no sales of the last {RECENT_DAYS} days to try a new model on")
        # The two have then seen the same of the days that they are tried on: as a rule, none.
        until = max(today.as_of - _RECENT, rival.card.trained_as_of) if rival else today.as_of
        log.info("Training a new model, as of %s", until)
        start = read_model(connection, rival.record) if rival and warm else None
        files = train_apart(tables, replace(today, as_of=until), self._models.stated, start)
        bundle, losses = demand_bundle(files), {}
        with ExitStack() as unless_chosen:
            if not (isinstance(state, Snapshot) and state.model.bundle.name == bundle.name):
                unless_chosen.callback(self._triton.retire, bundle)
            self._triton.publish(bundle)
            # With no rival too: a model that has diverged fails here, before it can answer.
            score = self._score(exam, ModelCard.from_json(files[CARD_FILE]), bundle)
            if to_beat and score:
                losses = {"loss": score.loss, "rival_loss": to_beat.loss}
            won = not rival or (bool(losses) and losses["loss"] <= losses["rival_loss"])
            record = self._models.save(connection, files, tables, today, **losses)
            if won:
                record = choose_model(connection, record.number)
                unless_chosen.pop_all()
        verdict = "takes over" if won else "did worse on recent sales, and is not used"
        log.info("%s %s", record.version, verdict, extra={"facts": losses})
        return record

    def _score(self, exam: Exam, card: ModelCard, bundle: Bundle) -> Accuracy | None:
        return exam.accuracy(card, partial(self._triton.run, bundle))
