"""The log on standard error. The service's has the id of the request that caused each event."""

import json
import logging
import sys
from datetime import UTC, datetime

from shelfcast.calls import current_call


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if call := current_call.get():
            line["request_id"] = call.request_id
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


class TextLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        call = current_call.get()
        return f"{self.formatTime(record)} {f'[{call.request_id}] ' if call else ''}{record.message}"


class _StandardError(logging.Handler):
    """Looks `sys.stderr` up for each line: a progress bar stands in for it, to keep lines above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stderr.write(f"{self.format(record)}\n")
        except Exception:  # as in logging's own handlers: a full disk must not fail the work
            self.handleError(record)


def log_plainly() -> None:
    logging.basicConfig(format="%(message)s", handlers=[_StandardError()])
    logging.getLogger("shelfcast").setLevel(logging.INFO)


def log_as(name: str | None) -> bool:
    """True if the log is for people, so that a progress bar can go in it."""
    for_people = name == "text" if name else sys.stderr.isatty()
    handler = _StandardError()
    handler.setFormatter(TextLines() if for_people else JsonLines())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    return for_people
