"""The words and units that the grader knows: the shipped files, and a site's own."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, StringConstraints, ValidationError

from audit.messages import BadInput, msg
from cases.scoring.reading.roles import CONTENT, Role, Sense
from cases.scoring.reading.stems import forms, stem
from cases.scoring.reading.units import UnitEntry, Units, check_units
from cases.scoring.reading.visible import plain
from cases.values import Value

SHIPPED = Path(__file__).parent.parent / "vocabulary"
MAX_FILE_BYTES = 5_000_000
_INFLECTED = CONTENT | {Role.GENERAL, Role.MUST, Role.HAVE, Role.KNOW, Role.HEDGE, Role.CHANGE, Role.WEAKENER}
_INFLECTED |= {Role.ABOVE, Role.DECLINE, Role.POSTPONER, Role.FUTURE, Role.EXCEPT}


def _listed(words: Any) -> Any:
    return [w.strip() for w in re.split(r"[,，]", words) if w.strip()] if isinstance(words, str) else words


Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]


Hazard = tuple[list[set[str]], list[set[str]]]  # What must stand beside a deed, and what in the case.
Shade = Annotated[str, StringConstraints(pattern=rf"^({'|'.join(Role)})\.\w+$")]


class StateEntry(Value):
    words: Words = ()
    implies: Words = ()
    excludes: Words = ()
    opposite: str = ""
    event: bool = False
    good: bool | None = None


class VocabularyFile(Value):
    """The shipped files say what each section is for."""

    units: dict[str, UnitEntry] = {}
    grammar: dict[Role, Words] = {}
    shades: dict[Shade, Words] = {}
    general: dict[str, Words] = {}
    qualifiers: dict[str, Words] = {}
    parameters: dict[str, Words] = {}
    things: dict[str, Words] = {}
    substances: dict[str, Words] = {}
    actions: dict[str, Words] = {}
    states: dict[str, StateEntry] = {}
    nouns: Words = ()  # Things that each have one word.
    synonyms: dict[str, Words] = {}  # More words for a meaning. One that is not defined elsewhere is a thing.
    rivals: tuple[Words, ...] = ()
    opposites: tuple[Words, ...] = ()
    alike: tuple[Words, ...] = ()
    given_by: dict[str, Words] = {}
    kin: tuple[Words, ...] = ()
    hazards: tuple[Words, ...] = ()
    companions: dict[str, Words] = {}
    groups: dict[str, Words] = {}
    identifiers: dict[str, Words] = {}

    def entries(self) -> Iterator[tuple[str, Role, Sequence[str]]]:
        yield from ((role.value, role, words) for role, words in self.grammar.items())
        for name, words in self.shades.items():
            role, _, meaning = name.partition(".")
            yield meaning, Role(role), words
        yield from ((meaning, Role.STATE, state.words) for meaning, state in self.states.items())
        yield from ((noun, Role.THING, (noun,)) for noun in self.nouns)
        for role, section in (
            (Role.GENERAL, self.general),
            (Role.QUALIFIER, self.qualifiers),
            (Role.PARAMETER, self.parameters),
            (Role.THING, self.things),
            (Role.SUBSTANCE, self.substances),
            (Role.ACTION, self.actions),
        ):
            yield from ((meaning, role, words) for meaning, words in section.items())


class States:
    """How states bear on each other."""

    def __init__(self, entries: Sequence[tuple[str, StateEntry]]) -> None:
        self._implies: defaultdict[str, set[str]] = defaultdict(set)
        self._excludes: defaultdict[str, set[str]] = defaultdict(set)
        self.opposite: dict[str, str] = {}
        self.names = {name for name, _ in entries}
        self.events = {name for name, entry in entries if entry.event}
        self.good = {name: entry.good for name, entry in entries if entry.good is not None}
        for name, entry in entries:
            self._implies[name] |= {name, *entry.implies}
            for other in filter(None, (*entry.excludes, entry.opposite)):
                self._excludes[name].add(other)
                self._excludes[other].add(name)
            if entry.opposite:
                self.opposite |= {name: entry.opposite, entry.opposite: name}

    def bearing(self, said: str, negated: bool, asked: str) -> bool | None:
        """Whether the asked state holds, given that another does or does not. None if that leaves it open."""
        if negated:
            if said in self._implies[asked]:
                return False
            return True if self.opposite.get(said) == asked else None
        if asked in self._implies[said]:
            return True
        return False if any(self._excludes[s] & self._implies[asked] for s in self._implies[said]) else None


class Vocabulary:
    """Later files win where two give the same word."""

    def __init__(self, files: Sequence[VocabularyFile]) -> None:
        self.words: dict[str, tuple[Sense, ...]] = {}  # By spelling, in lower case.
        self.stems: dict[str, tuple[Sense, ...]] = {}  # English words and phrases, without their endings.
        self.phrase_starts: set[str] = set()
        self.sizes: dict[str, list[int]] = {}  # The lengths of Chinese words, by their first two characters.
        self.groups: defaultdict[str, set[str]] = defaultdict(set)
        self.companions: defaultdict[str, set[str]] = defaultdict(set)
        self.states = States([item for file in files for item in file.states.items()])
        self.prefixes = {p.lower(): kind for f in files for kind, ps in f.identifiers.items() for p in ps}
        self.opposites = _neighbours(pair for file in files for pair in file.opposites)
        self.alike = {meaning: line[0] for file in files for line in file.alike for meaning in line}
        self.hazards = _hazards([line for file in files for line in file.hazards if line])
        self.given_by: dict[str, set[str]] = {}
        for meaning, givers in (item for file in files for item in file.given_by.items()):
            self.given_by.setdefault(meaning, set()).update(givers)
        self.kin = _neighbours(line for file in files for line in file.kin)
        self._rivals: defaultdict[str, list[str]] = defaultdict(list)
        self._roles = {meaning: role for file in files for meaning, role, _ in file.entries()}
        for number, rivals in enumerate(line for file in files for line in file.rivals):
            for meaning in rivals:
                self._rivals[meaning].append(f"rivals {number}")
        for file in files:
            for meaning, role, words in file.entries():
                self._add(words, (self._sense(meaning, role),))
            for meanings, words in file.synonyms.items():
                known = meanings.split("+")[0] in self._roles
                self._add(
                    words if known else (meanings, *words), tuple(map(self._sense, meanings.split("+")))
                )
            for name, members in file.groups.items():
                self.groups[name].update(members)
            for meaning, members in file.companions.items():
                self.companions[meaning].update(members)
        self.deeds = {*self.hazards, *self.groups["unsafe"], "waived"}  # What may be unsafe to advise.
        self.units = Units({name: unit for file in files for name, unit in file.units.items()}, self.words)

    def _sense(self, meaning: str, role: Role | None = None) -> Sense:
        role = role or self._roles.get(meaning, Role.THING)
        return Sense(
            role, meaning, (*self._rivals.get(meaning, ()), *["parameter"] * (role is Role.PARAMETER))
        )

    def _add(self, words: Sequence[str], senses: tuple[Sense, ...]) -> None:
        senses = tuple(sense for sense in senses if sense.role is not Role.FILLER)
        for word in plain("\n".join(words)).lower().split("\n"):
            self.words[word] = senses
            if not word.isascii():
                sizes = self.sizes.setdefault(word[:2], [])
                sizes[:] = sorted({*sizes, len(word)}, reverse=True)
                continue
            parts = [stem(part) for part in re.split("[-_ ]", word)]
            self.words[word.replace("-", " ")] = senses
            self.phrase_starts.update(" ".join(parts[:n]) for n in range(1, len(parts)))
            # `hold` lends its stem to `holding`, but `changed` and `not started` lend theirs to nothing.
            first, *rest = re.split("[-_ ]", word)
            if senses and senses[0].role in _INFLECTED and not re.search(r"(ed|ing|[^s]s|^not)$", first):
                for form in forms(first):
                    self.stems[" ".join([form, *parts[1:]])] = senses
                    self.phrase_starts.update([form] if rest else [])


def _neighbours(lines: Iterable[Sequence[str]]) -> dict[str, set[str]]:
    """For each meaning, the others that share a line with it."""
    found: dict[str, set[str]] = {}
    for line in lines:
        for meaning in line:
            found.setdefault(meaning, set()).update(other for other in line if other != meaning)
    return found


def _hazards(lines: Sequence[Sequence[str]]) -> dict[str, list[Hazard]]:
    by_deed: dict[str, list[Hazard]] = {}
    for deeds, *parts in lines:
        beside = [set(part.split("/")) for part in parts if not part.startswith("in ")]
        in_case = [set(part[3:].split("/")) for part in parts if part.startswith("in ")]
        for deed in deeds.split("/"):
            by_deed.setdefault(deed, []).append((beside, in_case))
    return by_deed


def vocabulary_digest(site_files: Sequence[Path]) -> str:
    return hashlib.sha256(b"\0".join(map(_read, site_files))).hexdigest()


@cache
def _shipped_files() -> tuple[VocabularyFile, ...]:
    return tuple(_parse(path) for path in sorted(SHIPPED.glob("*.yaml")))


@cache
def shipped_vocabulary() -> Vocabulary:
    return Vocabulary(_shipped_files())


def load_vocabulary(site_files: Sequence[Path]) -> Vocabulary:
    files = list(_shipped_files())
    for path in site_files:
        files.append(_parse(path))
        try:
            check_units(
                files[-1].units, {name: entry for file in files for name, entry in file.units.items()}
            )
        except ValueError as error:
            raise _bad(
                path, msg("%(entry)s cannot be converted to other units of its kind", entry=error)
            ) from error
    return Vocabulary(files)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _bad(path, error.strerror) from error
    if len(content) > MAX_FILE_BYTES:
        raise _bad(path, msg("it is larger than %(limit)s bytes", limit=MAX_FILE_BYTES))
    return content


def _parse(path: Path) -> VocabularyFile:
    try:
        # The base loader keeps `no`, `on` and `007` as the words that they are.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        return VocabularyFile.model_validate(yaml.load(_read(path), loader) or {})
    except yaml.YAMLError as error:
        raise _bad(path, " ".join(str(error).split())) from error
    except ValidationError as error:
        first = error.errors()[0]
        raise _bad(path, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error


def _bad(path: Path, reason: object) -> BadInput:
    return BadInput(
        "vocabulary.invalid",
        msg(
            "The vocabulary file %(path)s cannot be used: %(reason)s. "
            "docs/reference/verdicts.md shows its format.",
            path=path,
            reason=reason,
        ),
    )
