"""What connectors share whose requests the user lays out with placeholders."""

from abc import abstractmethod
from typing import Self

from pydantic import model_validator

from agents.connectors.base import BadSetting
from agents.connectors.dialog import Dialog
from agents.connectors.remote import Remote
from agents.connectors.template import ENDPOINT_NAMES, check_placeholders, placeholders
from audit.messages import msg
from cases.values import Json


class Templated(Remote):
    @property
    @abstractmethod
    def templates(self) -> Json:
        """Each setting in which placeholders are filled, by its name."""

    @property
    def used(self) -> set[str]:
        return placeholders(self.templates)

    @model_validator(mode="after")
    def _check_templates(self) -> Self:
        for field, template in self.templates.items():
            check_placeholders(field, template)
        if self.prompt and not self.used & {"prompt", "messages"}:
            raise BadSetting(
                "prompt", msg("It would never be sent. Put {{prompt}} where the agent reads it.")
            )
        if "api_key" in self.used and not self.key_env:
            raise BadSetting("key_env", msg("It is required."))
        return self

    @property
    def calls_back(self) -> bool:
        return self.callback or not self.used.isdisjoint(ENDPOINT_NAMES)

    def key_headers(self, key: str) -> dict[str, str]:
        return {} if "api_key" in self.used else super().key_headers(key)

    def values(self, dialog: Dialog, *, remembers: bool) -> Json:
        """What the placeholders stand for. History that has no other way to the agent goes into the input."""
        knows_history = self.used & {"history", "messages"} or (remembers and dialog.answers)
        return {
            "input": dialog.transcript([] if knows_history else dialog.history),
            "history": dialog.history,
            "messages": dialog.messages(),
            "session": dialog.id,
            "prompt": self.prompt,
            "model": self.model,
            "caller_role": dialog.input.caller_role,
            "api_key": dialog.channel.key,
            **dict.fromkeys(ENDPOINT_NAMES, ""),
            **dialog.endpoint,
        }
