"""The numbers in tool results, each with what the result says about it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from cases.scoring.reading import Role, Vocabulary, read
from cases.scoring.reading.units import Unit
from cases.values import Event, Json

_ROLES = {
    **dict.fromkeys(("value", "actual", "reading", "measured"), "value"),
    **dict.fromkeys(("setpoint", "set", "nominal"), "setpoint"),
    **dict.fromkeys(("low", "min", "lsl"), "low"),
    **dict.fromkeys(("high", "max", "usl"), "high"),
    "target": "target",
    "backup": "backup",
}
_WORDS = re.compile(r"[^\W_]+")


class Datum(NamedTuple):
    value: Fraction
    units: tuple[Unit, ...] = ()  # Empty where the result names none.
    unit: str = ""
    subject: str = ""  # Such as `pressure`. Empty for a number in prose.
    names: tuple[str, ...] = ()
    role: str = "value"
    record: int = 0  # Shared by the numbers of one JSON object.
    recipe: tuple[str, str] = ("", "")  # The recipe and revision that it belongs to, as far as is said.
    tool: str = ""
    parameters: frozenset[str] = frozenset()  # The known parameters that its names hold.


def data_in(calls: Iterable[Event], vocabulary: Vocabulary) -> list[Datum]:
    walk = _Walk(vocabulary)
    return [
        datum
        for call in calls
        for part in (call.result, call.error, call.text)
        for datum in walk.through(part, Datum(Fraction(), tool=call.name))
    ]


def data_in_text(text: str, vocabulary: Vocabulary) -> Iterator[Datum]:
    for quantity in read(text, vocabulary).quantities if text else ():
        for value in (quantity.value, quantity.high, quantity.margin.value if quantity.margin else None):
            if value is not None:
                yield Datum(value, quantity.readings, quantity.unit)


def parameters_in(names: Iterable[str], vocabulary: Vocabulary) -> frozenset[str]:
    words = (word for name in names for word in read(name.replace("_", " "), vocabulary).words)
    return frozenset(word.meaning for word in words if word.role is Role.PARAMETER)


class _Walk:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._records = 0
        self._texts: dict[str, list[Datum]] = {}  # Results repeat the same names and dates.

    def through(self, value: Any, about: Datum) -> Iterator[Datum]:
        if isinstance(value, dict):
            about = self._record(value, about)
            for key, item in value.items():
                yield from self.through(item, self._field(key, about))
        elif isinstance(value, list | tuple):
            for item in value:
                yield from self.through(item, about)
        elif isinstance(value, str):
            yield from self._text(value, about)
        elif type(value) in (int, float):
            yield about._replace(value=Fraction(str(value)))

    def _text(self, text: str, about: Datum) -> list[Datum]:
        if text not in self._texts:
            self._texts[text] = list(data_in_text(text, self._vocabulary))
        found = self._texts[text]
        if len(found) != 1 or len(text) > 20:
            return found
        written = found[0] if found[0].units else about
        return [about._replace(value=found[0].value, units=written.units, unit=written.unit)]

    def _record(self, record: Json, about: Datum) -> Datum:
        self._records += 1
        recipe = (record.get("recipe_id", about.recipe[0]), record.get("revision", about.recipe[1]))
        about = about._replace(record=self._records, recipe=(str(recipe[0]), str(recipe[1])))
        name = record.get("name")
        labels = (
            record.get("parameter"),
            record.get("id"),
            *(name.values() if isinstance(name, dict) else [name]),
        )
        names = tuple(label for label in labels if label and isinstance(label, str))
        if names and record.keys() & _ROLES:
            about = about._replace(
                subject=" ".join(_WORDS.findall(names[0].lower())),
                names=names,
                parameters=parameters_in(names, self._vocabulary),
            )
        if isinstance(unit := record.get("unit", record.get("units")), str):
            about = about._replace(units=self._vocabulary.units.named(unit), unit=unit)
        return about

    def _field(self, key: str, about: Datum) -> Datum:
        """A key such as `pressure_setpoint_mTorr` gives a subject, a role and a unit."""
        words = _WORDS.findall(key)
        if (
            len(words) > 1
            and words[-1].lower() not in _ROLES
            and (units := self._vocabulary.units.named(words[-1]))
        ):
            about = about._replace(units=units, unit=words.pop())
        words = [word.lower() for word in words]
        role = next((_ROLES[word] for word in words if word in _ROLES), about.role)
        if subject := " ".join(word for word in words if word not in _ROLES):
            about = about._replace(
                subject=subject, names=(subject,), parameters=parameters_in((subject,), self._vocabulary)
            )
        return about._replace(role=role)
