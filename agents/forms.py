"""A version's settings as a form, in which each connector has its own fields."""

import json
from contextlib import suppress
from copy import deepcopy
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.connectors import Connector, build_connector
from agents.connectors.base import BadSetting
from agents.models import AgentVersion
from agents.versions import NAME, VERSION
from audit.display import say
from audit.pages import ReasonForm
from cases.values import Json

KINDS = {
    "openai": _("OpenAI-compatible"),
    "dify": "Dify",
    "http": _("Any JSON service"),
    "reference": _("The built-in agent"),
}


class JSONField(forms.CharField):
    """Text until it is valid, so that it is shown again as it was typed."""

    widget = forms.Textarea({"rows": 3, "spellcheck": "false"})

    def prepare_value(self, value: Any) -> Any:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) and value else value or ""

    def clean(self, value: Any) -> Json:
        text = super().clean(value)
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(text or "{}"), dict):
                return parsed
        raise forms.ValidationError(gettext('Write JSON in braces, such as {"name": "value"}.'))


def _text(label: Any, hint: Any = "", **options: Any) -> forms.CharField:
    return forms.CharField(label=label, help_text=hint, required=False, **options)


def _price(label: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, required=False)


SETTINGS: dict[str, forms.Field] = {
    "url": _text(_("Address"), _("Such as http://127.0.0.1:8001/v1")),
    "model": _text(_("Model"), _("The name that the service gives it, such as qwen3.")),
    "app": forms.ChoiceField(
        label=_("Kind of app"),
        required=False,
        choices={"chat": _("Chat or agent"), "workflow": _("Workflow")},
    ),
    "request": JSONField(
        label=_("Request"), required=False, help_text=_("What is sent. {{input}} stands for the question.")
    ),
    "reply_path": _text(_("Answer's field"), _("Leave it empty, try the agent, and click the answer.")),
    "passages_path": _text(_("Retrieved passages' field"), _("Such as $.chunks")),
    "inputs": JSONField(label=_("The app's variables"), required=False),
    "prompt": _text(_("System prompt"), widget=forms.Textarea({"rows": 3})),
    "key_env": _text(
        _("Key variable"), _("The name of a FABEVAL_KEY_… variable on the server, never the key itself.")
    ),
    "stream": forms.BooleanField(label=_("The reply is streamed"), required=False),
    "input_price": _price(_("Price of a million input tokens")),
    "output_price": _price(_("Price of a million output tokens")),
    "more": JSONField(
        label=_("Further settings"),
        required=False,
        help_text=_('As JSON, such as {"parameters": {"temperature": 0}}'),
    ),
}
FIELDS = {
    "openai": ("url", "model", "prompt", "key_env", "stream", "input_price", "output_price", "more"),
    "dify": ("url", "app", "key_env", "inputs", "input_price", "output_price", "more"),
    "http": ("url", "request", "reply_path", "key_env", "stream", "passages_path", "more"),
    "reference": ("more",),
}


def as_fields(settings: Json) -> Json:
    """Settings as the form holds them. What has no field stands under `more`."""
    names, rest = FIELDS.get(settings["connector"], ()), dict(settings)
    if "input_price" in names:
        rest |= {f"{side}_price": price for side, price in (rest.pop("prices", None) or {}).items()}
    own = {name: rest.pop(name) for name in ("connector", *names) if name in rest}
    return own | {"more": rest}


class VersionForm(ReasonForm):
    connector = forms.ChoiceField(choices=KINDS, widget=forms.HiddenInput)
    agent = forms.RegexField(f"^{NAME}$", label=_("Agent"), help_text=_("A name without spaces."))
    version = forms.RegexField(f"^{VERSION}$", label=_("Version"))
    question = _text(_("A question to try"), max_length=2000)

    def prepare(self) -> None:
        copied = self.initial.get("copy", "")
        if source := copied.isdecimal() and AgentVersion.objects.filter(pk=copied[:18]).first():
            self.initial = as_fields(json.loads(source.configuration.spec)) | {"agent": source.agent.name}
        kind = self.data.get("connector") or self.initial.get("connector")
        self.kind = self.initial["connector"] = kind if kind in KINDS else "openai"
        self.fields |= {name: deepcopy(SETTINGS[name]) for name in FIELDS[self.kind]}
        self.initial.setdefault("request", {"question": "{{input}}"})
        self.initial.setdefault("question", gettext("Hello. What can you help with?"))
        self.is_trial = "try" in self.data or "pick" in self.data
        if "pick" in self.data:
            self.data = {name: self.data[name] for name in self.data} | {"reply_path": self.data["pick"]}
        for name in ("agent", "version", "reason") if self.is_trial else ():
            self.fields[name].required = False
        for name in ("agent", "version"):
            self.fields[name].error_messages["invalid"] = _("Use letters, digits, brackets and . + - only.")

    def clean(self) -> Json:
        if self.errors:
            return self.cleaned_data
        try:
            return self.cleaned_data | {"connector": self._connector()}
        except BadSetting as error:
            if (name := error.field.partition(".")[0]) in FIELDS[self.kind]:
                self.add_error(name, say(error.problem))
            else:
                self.add_error("more", say(error.message))
            return self.cleaned_data

    def _connector(self) -> Connector:
        data = dict(self.cleaned_data)
        prices = {side: data.pop(f"{side}_price", None) for side in ("input", "output")}
        given = {name: data[name] for name in FIELDS[self.kind] if name != "more" and data.get(name)}
        if any(price is not None for price in prices.values()):
            given["prices"] = {side: price or 0 for side, price in prices.items()}
        if self.kind == "http" and self.is_trial:
            given.setdefault("reply_path", "$")
        return build_connector(given | data["more"] | {"connector": self.kind})
