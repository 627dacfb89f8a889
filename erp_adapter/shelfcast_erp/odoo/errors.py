"""A fault in the set-up, kept in the parts that `shelfcast doctor` shows."""

from shelfcast.errors import InputError
from shelfcast_erp.interface import Finding, Verdict


class SetupError(InputError):
    def __init__(self, topic: str, cause: str, fix: str) -> None:
        super().__init__(f"{cause}: {fix}")
        self.finding = Finding(topic, Verdict.FAULT, cause, fix)
