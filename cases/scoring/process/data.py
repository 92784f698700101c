"""The numbers in tool results, each with what the result says about it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from cases.scoring.process.labels import HUMP, Labels, labels_of, labels_of_name
from cases.scoring.process.shapes import as_records, columns_asked
from cases.scoring.reading import Quantity, Role, Vocabulary, read
from cases.scoring.reading.roles import NAMES
from cases.scoring.reading.units import Unit
from cases.values import Event, Json

_ROLES = {
    **dict.fromkeys(("value", "actual", "reading", "measured"), "value"),
    **dict.fromkeys(("setpoint", "set", "nominal", "sp"), "setpoint"),
    **dict.fromkeys(("low", "min", "lsl"), "low"),
    **dict.fromkeys(("high", "max", "usl"), "high"),
    "target": "target",
    "backup": "backup",
}
_WORDS = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"(.*?)\s*[(\[（]([^()\[\]（）]*)[)\]）]\s*", re.DOTALL)
_NUMBER = re.compile(r"[-+]?\d{1,30}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?")
_NUMBERED = re.compile(
    r"(?:wafer|slot|site|zone|step|run|head|point|no|id|index|order|ch|chamber|片|槽|点|区|号)$", re.I
)
_PLAIN_UNIT = re.compile(r"[munkM][AVW]|[mkM]?(?:Pa|Torr|sccm|slm|Hz|Ohm)|[nmu]m|[pnmu]s")
_SPELLINGS = {
    "pct": "%",
    "percent": "%",
    "c": "°C",
    "degc": "°C",
    "deg": "°",
    "um": "μm",
    "ang": "Å",
    "ua": "μA",
    "hours": "h",
}


class Datum(NamedTuple):
    value: Fraction
    units: tuple[Unit, ...] = ()  # Empty where the result names none.
    unit: str = ""
    subject: str = ""  # Such as `pressure`. Empty for a number in prose.
    names: tuple[str, ...] = ()
    role: str = "value"
    record: int = 0  # Shared by the numbers of one JSON object, row or sentence.
    recipe: tuple[str, str] = ("", "")  # The recipe and revision that it belongs to, as far as is said.
    tool: str = ""
    parameters: frozenset[str] = frozenset()  # The known parameters that its names hold.
    labels: Labels = frozenset()  # All that says whose it is, and what.
    path: tuple[str, ...] = ()  # The keys that lead to it. Empty in prose that may be read two ways.
    call: int = 0
    is_guess: bool = False  # Its unit is the end of a key, which may mean something else.


def data_in(calls: Iterable[Event], vocabulary: Vocabulary) -> list[Datum]:
    walk = _Walk(vocabulary)
    data: list[Datum] = []
    for number, call in enumerate(calls, 1):
        given = (f"{k} {v}" if type(v) is int else v for k, v in call.arguments.items())
        asked = (
            labels_of_name(each, vocabulary) for each in given if isinstance(each, str) and len(each) <= 40
        )
        about = Datum(Fraction(), tool=call.name, labels=frozenset().union(*asked), call=number)
        for part in (as_records(call.result, columns_asked(call.arguments)), call.error, call.text):
            data += walk.through(part, about)
    return data


def data_in_texts(texts: Iterable[str], vocabulary: Vocabulary) -> list[Datum]:
    walk = _Walk(vocabulary)
    return [
        datum
        for number, text in enumerate(texts, 1)
        for datum in walk.through(as_records(text), Datum(Fraction(), call=-number))
    ]


@lru_cache(maxsize=512)
def data_in_source(text: str, vocabulary: Vocabulary) -> list[Datum]:
    return list(_Walk(vocabulary).through(as_records(text), Datum(Fraction(), call=1)))


def parameters_in(names: Iterable[str], vocabulary: Vocabulary) -> frozenset[str]:
    words = (word for name in names for word in read(name.replace("_", " "), vocabulary).words)
    return frozenset(word.meaning for word in words if word.role is Role.PARAMETER)


class _Walk:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._records = 0

    def through(self, value: Any, about: Datum) -> Iterator[Datum]:
        if isinstance(value, dict):
            about = self._record(value, about)
            for key, item in value.items():
                yield from self.through(item, self._field(key, about))
        elif isinstance(value, list | tuple):
            for item in value:
                yield from self.through(item, about)
        elif type(value) in (int, float) or (isinstance(value, str) and _NUMBER.fullmatch(value)):
            yield about._replace(value=Fraction(str(value)))
        elif isinstance(value, str) and value:
            yield from self._text(value, about)

    def _text(self, text: str, about: Datum) -> Iterator[Datum]:
        reading = read(text, self._vocabulary)
        if len(text) <= 25 and len(quantities := reading.quantities) == 1:
            written = quantities[0]
            about = about._replace(units=written.readings, unit=written.unit) if written.readings else about
            yield from (about._replace(value=value) for value in _values(written))
            return
        for sentence in reading.sentences.values():
            self._records += 1
            opening = sentence[0].tokens
            lead = labels_of((t for t in opening[: _first_quantity(opening)] if t.role in NAMES), reading)
            for clause in sentence:
                found = [t.quantity for t in clause.tokens if t.role is Role.QUANTITY and t.quantity]
                said = Datum(
                    Fraction(),
                    record=self._records,
                    labels=about.labels | lead | labels_of(clause.tokens, reading),
                    path=("",) if len(found) == 1 and about.call > 0 else (),
                    call=about.call,
                )
                for each in found:
                    yield from (
                        said._replace(value=v, units=each.readings, unit=each.unit) for v in _values(each)
                    )

    def _record(self, record: Json, about: Datum) -> Datum:
        self._records += 1
        recipe = (record.get("recipe_id", about.recipe[0]), record.get("revision", about.recipe[1]))
        about = about._replace(record=self._records, recipe=(str(recipe[0]), str(recipe[1])))
        name = record.get("name")
        given = (
            record.get("parameter"),
            record.get("id"),
            *(name.values() if isinstance(name, dict) else [name]),
        )
        names = tuple(label for label in given if label and isinstance(label, str))
        if names and record.keys() & _ROLES:
            about = about._replace(
                subject=" ".join(_WORDS.findall(names[0].lower())),
                names=names,
                parameters=parameters_in(names, self._vocabulary),
            )
        unit = next((record[key] for key in record if key.lower() in ("unit", "units", "uom", "单位")), None)
        if isinstance(unit, str):
            about = about._replace(units=_units(unit, self._vocabulary), unit=unit, is_guess=True)
        fields = (*record.items(), *(("", each) for each in names))
        owners = (self._owner(key, value, is_first=not at) for at, (key, value) in enumerate(fields))
        return about._replace(labels=about.labels.union(*owners))

    def _owner(self, key: str, value: Any, *, is_first: bool) -> Labels:
        """A short text in a record names its numbers, and so does the number of a wafer or site."""
        if type(value) is int or (isinstance(value, str) and value.isdecimal()):
            is_serial = (
                len(str(value)) < 3
                and (is_first or _NUMBERED.search(key))
                and not key_of(key, self._vocabulary).units
            )
            return frozenset({f"#{int(value)}"} if is_serial else ())
        if not isinstance(value, str) or len(value) > 40 or (_NUMBER.match(value) and value[-1:] == "%"):
            return frozenset()
        return labels_of_name(value, self._vocabulary)

    def _field(self, key: str, about: Datum) -> Datum:
        told = key_of(key, self._vocabulary)
        if told.units:
            about = about._replace(
                units=told.units,
                unit=told.unit,
                is_guess=not (_BRACKETED.fullmatch(key) or _PLAIN_UNIT.fullmatch(told.unit)),
            )
        elif told.role and not told.subject:
            about = about._replace(is_guess=False)
        if told.subject:
            about = about._replace(subject=told.subject, names=told.names, parameters=told.parameters)
        return about._replace(
            role=told.role or about.role, labels=about.labels | told.labels, path=(*about.path, key)
        )


@lru_cache(maxsize=4096)
def key_of(key: str, vocabulary: Vocabulary) -> Datum:
    """A key such as `pressure_setpoint_mTorr` gives a subject, a role and a unit."""
    name, unit = _unit_apart(key[:200], vocabulary)
    name = key if unit.lower() in _ROLES else name  # `min` may be either.
    words = [word.lower() for word in _WORDS.findall(HUMP.sub(" ", name))]
    subject = " ".join(word for word in words if word not in _ROLES)
    return Datum(
        Fraction(),
        _units(unit, vocabulary),
        unit,
        subject,
        (subject,) if subject else (),
        role=next((_ROLES[word] for word in words if word in _ROLES), ""),
        parameters=parameters_in((subject,), vocabulary),
        labels=labels_of_name(name, vocabulary),
    )


def _unit_apart(key: str, vocabulary: Vocabulary) -> tuple[str, str]:
    if (bracketed := _BRACKETED.fullmatch(key)) and _units(bracketed[2], vocabulary):
        return bracketed[1], bracketed[2]
    parts = re.split(r"[_ ]+", key.strip())
    humps = [*parts[:-1], *HUMP.split(parts[-1])]
    for words in (parts, humps):
        for count in range(min(3, len(words) - 1), 0, -1):
            unit = "/".join(word for word in words[-count:] if word.lower() != "per")
            for spelling in (unit, unit.replace("/", "")) if words is humps else (unit,):
                if _units(spelling, vocabulary):
                    return " ".join(words[:-count]), spelling
    return key, key if key.lower() in ("hours", "minutes", "seconds", "days") else ""


def _units(spelling: str, vocabulary: Vocabulary) -> tuple[Unit, ...]:
    named = vocabulary.units.named
    return named(_SPELLINGS.get(spelling.lower(), spelling)) or (
        named(spelling.lower()) if len(spelling) > 1 else ()
    )


def _first_quantity(tokens: list[Any]) -> int:
    return next((at for at, token in enumerate(tokens) if token.role is Role.QUANTITY), len(tokens))


def _values(quantity: Quantity) -> list[Fraction]:
    values = [quantity.value, *filter(None, [quantity.high])]
    if margin := quantity.margin:
        width = margin.value * (quantity.value / 100 if margin.unit == "%" != quantity.unit else 1)
        values += [margin.value, quantity.value - width, quantity.value + width]
    return values
