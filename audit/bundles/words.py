"""What is stored for programs, in words for an auditor who has never seen fabeval."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

from django.apps import apps
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from pydantic_core import from_json

from audit.canonical import canonical
from audit.display import say
from audit.messages import load_messages

Gist = Callable[[list[int]], Mapping[int, list[str]]]
GISTS: dict[Any, tuple[list[Any], Gist]] = {}


def gist_of(model: Any, *titles: Any) -> Callable[[Gist], Gist]:
    """Register what leads such rows: a function from their keys to a text for each title."""

    def register(gist: Gist) -> Gist:
        GISTS[model] = list(titles), gist
        return gist

    return register


def kind_of(label: str) -> str:
    return str(capfirst(apps.get_model(label)._meta.verbose_name))


def names_of(refs: Iterable[str]) -> dict[str, str]:
    """Such as "Suite 1: etch" for `cases.suite:1`."""
    keys = defaultdict(list)
    for ref in refs:
        label, _colon, pk = ref.partition(":")
        keys[label].append(int(pk))
    return {
        f"{label}:{pk}": name if name.startswith(kind) else f"{kind} {pk}: {name}"
        for label, pks in keys.items()
        if (kind := kind_of(label))
        for pk, name in titles_of(apps.get_model(label), pks).items()
    }


def titles_of(model: Any, pks: Iterable[int]) -> dict[int, str]:
    related = [field.name for field in model._meta.concrete_fields if field.related_model and not field.null]
    large = [field.name for field in model._meta.concrete_fields if field.name in ("spec", "rows")]
    rows = model._base_manager.select_related(*related).defer(*large).in_bulk(list(pks))
    has_name = model.__str__ is not models.Model.__str__
    return {
        pk: str(row) if has_name else f"{kind_of(model._meta.label_lower)} {pk}" for pk, row in rows.items()
    }


def plain(value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, dict) and value.keys() == {"template", "params"}:
        return say(load_messages(canonical([value]))[0])
    if isinstance(value, dict):
        return ", ".join(f"{name} {plain(each)}" for name, each in value.items())
    return ", ".join(map(plain, value)) if isinstance(value, list) else "–" if value is None else str(value)


def markup(text: str) -> str:
    """Replies, traces and cases are stored as JSON, which reads better as nested lists."""
    try:
        return _nested(from_json(text)) if text.startswith(('{"', "[{")) else escape(text, quote=False)
    except (ValueError, TypeError, KeyError, AttributeError):  # It only looked like ours.
        return escape(text, quote=False)


def _nested(value: Any) -> str:
    if isinstance(value, dict) and value.keys() != {"template", "params"}:
        items = (f"<dt>{escape(name.replace('_', ' '))}<dd>{_nested(each)}" for name, each in value.items())
        return f"<dl>{''.join(items)}</dl>"
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return f"<ol>{''.join(f'<li>{_nested(each)}' for each in value)}</ol>"
    return escape(plain(value), quote=False)
