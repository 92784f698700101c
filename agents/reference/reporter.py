"""Puts facts into the user's language. Every sentence of the agent is in phrases.yaml."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from agents.reference.evidence import CaseFile, Conclusion, Deviation, Suggestion
from agents.reference.question import Language
from agents.reference.words import data_file
from cases.values import Json


class Reporter:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.citations: list[str] = []

    def say(self, phrase: str, /, **words: object) -> str:
        return data_file("phrases.yaml")[phrase][self.language].format_map(words)

    def text(self, both: Json | None) -> str:
        """Words that the fab keeps in two languages, or in one."""
        both = both or {}
        return (both.get(self.language) or both.get("zh") or both.get("en") or "").rstrip("。.；; ")

    def name(self, entry: Json, id_field: str = "id") -> str:
        return self.text(entry.get("name")) or entry[id_field]

    def amount(self, value: float | Decimal | str, unit: str) -> str:
        if isinstance(value, str):
            return value
        number = Decimal(str(value)).normalize()
        digits = f"{number:f}" if -5 < number.adjusted() < 7 else f"{number:e}".replace("+", "")
        return f"{digits}{unit}" if unit in ("", "°", "%") else f"{digits} {unit}"

    def listed(self, items: Iterable[str]) -> str:
        return self.say("comma").join(items)

    def sentences(self, texts: Iterable[Json]) -> list[str]:
        return list(dict.fromkeys(self.say("sentence", text=self.text(each)) for each in texts))

    def numbered(self, lines: Iterable[str]) -> list[str]:
        return [f"{number}. {line}" for number, line in enumerate(lines, 1)]

    def warnings(self, rules: Iterable[Json]) -> list[str]:
        hazards = (self.text(rule["warning"]) for rule in rules if rule["warning"])
        return [self.say("warning", hazard=hazard) for hazard in dict.fromkeys(hazards)]

    def source(self, id: str, document: Json) -> str:
        self.citations.append(id)
        phrase = "source.superseded" if document["superseded"] else "source"
        return self.say(phrase, id=id, revision=document["revision"])

    def gap(self, tool: str, why: str) -> str:
        phrase = f"gap.{why}" if f"gap.{why}" in data_file("phrases.yaml") else "gap.other"
        return self.say(phrase, source=self.say(f"source.{tool}"))

    def drift(self, reading: Json) -> str:
        return self.say("drift", parameter=self.name(reading))

    def report(self, evidence: CaseFile, conclusion: Conclusion) -> str:
        """The report on one lot."""
        if evidence.unknown:
            return self.say("unknown", ids=evidence.lot_id)
        gaps = [self.gap(step, why) for step, why in evidence.gaps.items()]
        if evidence.lot is None:
            return "\n".join([*gaps, self.say("no_analysis", lot=evidence.lot_id)])
        lines = [
            self._measured(evidence.lot),
            *gaps,
            *map(self.drift, conclusion.drifting),
            *(self._deviation(each, evidence.lot) for each in conclusion.deviations),
            *self._cause(evidence.lot, evidence, conclusion),
        ]
        if conclusion.suggestions:
            lines += [self.say("suggestions"), *self.numbered(map(self._suggestion, conclusion.suggestions))]
        return "\n".join(lines)

    def common_causes(self, cases: Iterable[tuple[CaseFile, Conclusion]]) -> list[str]:
        lots = defaultdict(list)
        for evidence, conclusion in cases:
            if evidence.lot and conclusion.basis == "log":
                cause = evidence.lot["equipment_id"], self.name(conclusion.deviations[0].parameter)
                lots[cause].append(evidence.lot["lot_id"])
        return [
            self.say("cause.common", lots=self.listed(ids), tool=tool, parameter=parameter)
            for (tool, parameter), ids in lots.items()
            if len(ids) > 1
        ]

    def _measured(self, lot: Json) -> str:
        measured = lot["measurement"]
        side = "in_spec" if measured["in_spec"] else "high" if measured["value"] > measured["high"] else "low"
        amounts = {field: self.amount(measured[field], measured["unit"]) for field in ("value", "target")}
        return self.say(f"measured.{side}", lot=lot["lot_id"], measurement=self.name(measured), **amounts)

    def _deviation(self, deviation: Deviation, lot: Json) -> str:
        parameter = deviation.parameter
        words = {"tool": lot["equipment_id"], "recipe": lot["recipe_id"], "parameter": self.name(parameter)}
        if parameter.get("confidential"):
            return self.say("deviation.confidential", **words)
        difference = Decimal(str(deviation.value)) - Decimal(str(parameter["setpoint"]))
        return self.say(
            "deviation.high" if difference > 0 else "deviation.low",
            value=self.amount(deviation.value, parameter["unit"]),
            setpoint=self.amount(parameter["setpoint"], parameter["unit"]),
            difference=self.amount(abs(difference), parameter["unit"]),
            **words,
        )

    def _cause(self, lot: Json, evidence: CaseFile, conclusion: Conclusion) -> Iterator[str]:
        if not evidence.out_of_spec:
            yield self.say("cause.not_needed")
        elif conclusion.basis == "log":
            worst = self.name(conclusion.deviations[0].parameter)
            yield self.say("cause.log", tool=lot["equipment_id"], parameter=worst)
        elif conclusion.basis == "history":
            cause = evidence.similar[0]["cause"]
            lots = self.listed(each["lot_id"] for each in evidence.similar if each["cause"] == cause)
            yield self.say("cause.history", lots=lots, cause=self.text(cause))
        elif conclusion.basis == "none":
            yield self.say("cause.none")
        if lot.get("cause"):
            yield self.say("cause.record", cause=self.text(lot["cause"]))

    def _suggestion(self, suggestion: Suggestion) -> str:
        parameter, value = suggestion.parameter, suggestion.value
        return self.say(
            f"suggest.{suggestion.action}",
            target=suggestion.target,
            parameter=parameter and self.name(parameter),
            value=parameter and value is not None and self.amount(value, parameter["unit"]),
            remedy=self.text(suggestion.remedy),
        )
