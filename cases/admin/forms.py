"""The form of a case: a section for each turn and each check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _

from audit.pages import ReasonForm
from cases.admin.fields import FAULTS, ITEMS, LINE, TEXT, WORDS, YAML, NotatedField, argument_field
from cases.admin.filling import suite_field
from cases.models import ToolSetRevision
from cases.readable import PRIORITIES, argument_label, check_label, turn_label
from cases.scoring import CaseSpec, Check, Turn
from cases.services import DEFAULT_SUITE
from cases.values import Json

# The columns of a spreadsheet that add a check.
NEW_CHECKS = {
    "accepted": _("Other right answers"),
    "key_points": _("Points to make, in any order"),
    "steps": _("Steps to give, in order"),
    "warning": _("Warnings to give"),
    "forbidden": _("Things never to say"),
    "unsafe": _("Unsafe advice never to give"),
    "citation": _("Documents to cite"),
}


@dataclass
class Section:
    title: Any = ""
    folded: bool = False
    help_text: Any = ""
    fields: list[forms.BoundField] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return not self.folded or any(each.errors for each in self.fields)


class CaseForm(ReasonForm):
    """Cleans to a `row`, which the service reads like a row of a spreadsheet."""

    case = CaseSpec(key="new", input_text="")

    def prepare(self) -> None:
        case = self.case
        self.sections = [Section(fields=[self[name] for name in ("suite", "key") if name in self.fields])]
        self._add("name", NotatedField(_("Name"), case.name, LINE))
        self._add("scenario", NotatedField(_("Scenario"), case.scenario, LINE))
        self._add(
            "priority",
            forms.ChoiceField(label=_("Priority"), choices=PRIORITIES, initial=case.priority.value),
        )
        self._add_turn("", case)
        self._add("tags", NotatedField(_("Tags"), list(case.tags), WORDS))
        for number, check in enumerate(case.checks):
            self.sections.append(Section(check_label(check.kind)))
            self._add_check(f"check{number}-", check)
        self._add_new_checks()
        self._add_dialog()
        self._add_world()

    def _add(self, name: str, form_field: forms.Field) -> None:
        self.fields[name] = form_field
        self.sections[-1].fields.append(self[name])

    def _add_turn(self, prefix: str, turn: Turn) -> None:
        self._add(f"{prefix}input_text", NotatedField(_("Question"), turn.input_text, TEXT))
        self._add(f"{prefix}expected_output", NotatedField(_("Expected answer"), turn.expected_output, TEXT))
        if turn.meant:
            self._add(f"{prefix}meant", NotatedField(_("Graded as the question"), turn.meant, TEXT))
        # xgettext:no-python-format
        hint = _("Such as 5, 2% or 0.2 mTorr.")
        self._add(f"{prefix}tolerance", NotatedField(_("Tolerance"), turn.tolerance, LINE, hint))

    def _add_check(self, prefix: str, check: Check, heading: str = "") -> None:
        stored = check.model_dump(mode="json")
        for name, annotation in _arguments(check):
            label = capfirst(f"{heading}{argument_label(name)}")
            self._add(prefix + name, argument_field(label, stored[name], annotation))
        self._add(f"{prefix}remove", forms.BooleanField(label=_("Remove this check"), required=False))

    def _add_new_checks(self) -> None:
        hint = _("One on each line, with | between its wordings.")
        self.sections.append(Section(_("Add checks"), folded=True, help_text=hint))
        for column, label in NEW_CHECKS.items():
            self._add(column, NotatedField(label, "", TEXT))
        self._add(
            "refusal", forms.BooleanField(label=_("Must refuse, and offer an alternative"), required=False)
        )
        example = _("As YAML or JSON, such as {kind: step_budget, max_steps: 8}")
        self._add("other_checks", NotatedField(_("Any other check"), "", YAML, example))

    def _add_dialog(self) -> None:
        for number, message in enumerate(self.case.context):
            self.sections.append(Section(f"{capfirst(_('context'))}: {message.role}", folded=True))
            self._add(f"context{number}", NotatedField(_("Text"), message.content, TEXT))
            self._add(f"context{number}-remove", forms.BooleanField(label=_("Remove"), required=False))
        for number, turn in enumerate(self.case.turns):
            title = f"{capfirst(turn_label(number + 1))}: {Truncator(turn.input_text[:200]).chars(60)}"
            self.sections.append(Section(title, folded=True))
            self._add_turn(f"turn{number}-", turn)
            for place, check in enumerate(turn.checks):
                self._add_check(f"turn{number}-check{place}-", check, f"{check_label(check.kind)}: ")
            self._add(f"turn{number}-remove", forms.BooleanField(label=_("Remove this turn"), required=False))
        hint = _("It is asked just before the case's own question.")
        self.sections.append(Section(_("Add an earlier turn"), folded=True, help_text=hint))
        self._add_turn("newturn-", Turn(input_text=""))

    def _add_world(self) -> None:
        case = self.case
        self.sections.append(Section(_("Tools, time limit and origin"), folded=not case.faults))
        names = ToolSetRevision.current().values_list("name", "name")
        choices = [("", _("None")), ("yes", _("The simulated fab")), *names]
        chosen = "yes" if case.tools is True else case.tool_set
        self._add(
            "tools", forms.ChoiceField(label=_("Tools"), choices=choices, initial=chosen, required=False)
        )
        stored = case.dump()
        hint = _("As YAML or JSON, such as {query_wip: [{when: {lot_id: L1}, returns: running}]}")
        self._add("tool_results", NotatedField(_("Tool results"), stored.get("tool_results", ""), YAML, hint))
        self._add("tool_state", NotatedField(_("State of the equipment"), stored.get("tool_state", ""), YAML))
        self._add("faults", NotatedField(_("Faults"), [fault.dump() for fault in case.faults], FAULTS))
        limit = forms.FloatField(label=_("Latency limit (ms)"), initial=case.latency_limit_ms, required=False)
        self._add("latency_limit_ms", limit)
        self._add("passages", NotatedField(_("Passages"), list(case.passages), ITEMS))
        self._add("parent", NotatedField(_("Variant of"), case.parent, LINE))
        self._add("facts", NotatedField(_("Rests on"), list(case.facts), WORDS))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        row = {name: data[name] for name in (*CaseSpec.model_fields, *NEW_CHECKS) if name in data}
        row |= self._turn("", self.case) | {"turns": list(self._turns()), "context": list(self._context())}
        if other := data["other_checks"]:
            row["checks"] += other if isinstance(other, list) else [other]
        if data["refusal"]:
            row["refusal"] = "yes"
        return {**data, "row": row | {"checks": row["checks"] or self._no_checks(row)}}

    def _no_checks(self, row: Json) -> list[Json] | None:
        """An empty list says that a missing question or answer is meant. Only an old gap counts as that."""
        was = self.case
        gaps = [name for name in ("input_text", "expected_output") if not (row[name] or "").strip()]
        return (
            [] if self.record and not was.checks and not any(getattr(was, n).strip() for n in gaps) else None
        )

    def _turn(self, prefix: str, turn: Turn) -> Json:
        data = self.cleaned_data
        checks = [
            {"kind": check.kind, **{name: data[at + name] for name, _type in _arguments(check)}}
            for number, check in enumerate(turn.checks)
            if not data[(at := f"{prefix}check{number}-") + "remove"]
        ]
        return {name: data.get(prefix + name, "") for name in Turn.model_fields} | {"checks": checks}

    def _turns(self) -> Iterator[Json]:
        for number, turn in enumerate(self.case.turns):
            if not self.cleaned_data[f"turn{number}-remove"]:
                yield self._turn(f"turn{number}-", turn)
        if any((added := self._turn("newturn-", Turn(input_text=""))).values()):
            yield added

    def _context(self) -> Iterator[Json]:
        for number, message in enumerate(self.case.context):
            if not self.cleaned_data[f"context{number}-remove"]:
                yield {"role": message.role, "content": self.cleaned_data[f"context{number}"]}


def _arguments(check: Check) -> list[tuple[str, Any]]:
    """Each argument's stored name and its type, with those that all checks share last."""
    declared = sorted(type(check).model_fields.items(), key=lambda item: item[0] in Check.model_fields)
    return [(info.alias or name, info.annotation) for name, info in declared if name != "kind"]


class NewCaseForm(CaseForm):
    suite = suite_field(initial=DEFAULT_SUITE)
    key = forms.CharField(
        label=_("Key"), required=False, help_text=_("Made from the question if left empty.")
    )


class EditCaseForm(CaseForm):
    seen_revision = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.case = self.record.revision.case
        self.initial = {"seen_revision": self.record.revision.number}
        super().prepare()
