"""The service's log: a line for each event, with the id of the request that caused it."""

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


def log_as(name: str | None) -> bool:
    """True if the log is for people, so that a progress bar can go in it."""
    for_people = name == "text" if name else sys.stderr.isatty()
    handler = logging.StreamHandler()
    handler.setFormatter(TextLines() if for_people else JsonLines())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    return for_people
