"""The ways in which people write a list of weekdays."""

import re

from shelfcast.periods import WEEKDAYS

# In the languages of the months. Any start of two letters will do, where it fits one day alone.
_LANGUAGES = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "montag dienstag mittwoch donnerstag freitag samstag sonntag",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "lunes martes miércoles jueves viernes sábado domingo",
    "lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "segunda terça quarta quinta sexta sábado domingo",
)
_FILLERS = re.compile(r"-feira\b|\b(and|und|et|y|e|en)\b")


def read_weekdays(texts: list[str]) -> dict[str, str | None]:
    """Each as 'Mon Thu'. The whole column shows its language: 'Do' alone is a Thursday or a Sunday."""
    readings = [{text: _read(text, names.split()) for text in texts} for names in _LANGUAGES]
    unread = [list(reading.values()).count(None) for reading in readings]
    best, *others = (each for each, count in zip(readings, unread, strict=True) if count == min(unread))
    return {
        text: days if all(other[text] in (days, None) for other in others) else None
        for text, days in best.items()
    }


def _read(text: str, names: list[str]) -> str | None:
    """'monday, Thu' as 'Mon Thu', and 'Mon-Wed' as 'Mon Tue Wed'."""
    chosen: set[int] = set()
    for word in re.findall(r"[^\s,;/|+&.]+", re.sub(r"\.?\s*-\s*", "-", _FILLERS.sub("", text.lower()))):
        ends = [
            [day for day, name in enumerate(names) if len(end) > 1 and name.startswith(end)]
            for end in word.split("-")
        ]
        if len(ends) > 2 or any(len(days) != 1 for days in ends):
            return None
        first, last = ends[0][0], ends[-1][0]
        chosen.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return " ".join(WEEKDAYS[day][:3] for day in sorted(chosen)) or None
