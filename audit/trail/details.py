"""What an entry's data is called, and how it reads."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

LABELS = {
    "active": _("active"),
    "also_mask": _("Other names to mask"),
    "approved": _("approved"),
    "attempts": _("attempts"),
    "cause": _("cause"),
    "decision": _("decision"),
    "digest": _("digest"),
    "due_at": _("due"),
    "experts": _("Experts"),
    "failure_class": _("class"),
    "file": _("file"),
    "fingerprint": _("fingerprint"),
    "format": _("Format"),
    "former_key": _("former key"),
    "gate": _("gate"),
    "intact": _("intact"),
    "item": _("clause"),
    "items": _("clauses"),
    "kept": _("kept"),
    "kind": _("kind"),
    "lost": _("lost"),
    "made_at": _("time"),
    "manifest": _("digest"),
    "meaning": _("meaning"),
    "met": _("Met"),
    "never_mask": _("Words never to mask"),
    "owner": _("Owner"),
    "per_item": _("Experts for each item"),
    "problem": _("Problem"),
    "prompt": _("System prompt"),
    "public_key": _("public key"),
    "qualified": _("qualified"),
    "requirement": _("requirement"),
    "results": _("results"),
    "role": _("role"),
    "run": _("run"),
    "runs": _("runs"),
    "scenarios": _("Scenarios"),
    "seed": _("Seed"),
    "sha256": "SHA-256",
    "source": _("source"),
    "status": _("status"),
    "step": _("step"),
    "suite": _("suite"),
    "suites": _("suites"),
    "terms": _("Settings"),
    "token": _("API token"),
    "tokens": _("Tokens"),
    "totals": _("totals"),
    "tuning": _("tuning"),
    "unsigned": _("Not signed yet"),
    "up_to_entry": _("up to entry"),
    "user": _("user"),
    "verdict": _("verdict"),
    "version": _("version"),
    "why": _("Why"),
}


def details_of(data: Mapping[str, Any]) -> list[tuple[Any, Any]]:
    return [(LABELS.get(name, name), _plain(value)) for name, value in data.items()]


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return "\n".join(f"{label}: {each}" for label, each in details_of(value))
    return ", ".join(str(_plain(each)) for each in value) if isinstance(value, list) else value
