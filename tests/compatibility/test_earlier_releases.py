"""What a release stored still opens, whole, and what it offered is still offered."""

import json
import lzma
import sqlite3
from datetime import datetime
from zipfile import ZipFile

import pytest
from django.utils import timezone

from audit.bundles.check import check_bundle
from audit.commands import Exit
from runs.releases.certificate_file import check
from tests.compatibility.record import HERE, offered_options

OPEN_EVERY_RECORD = """
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import admin_urlname
from django.test import Client
from django.urls import reverse
from audit import projects, scope
from audit.models import User
from runs.models import Result
from runs.releases.models import Certificate
from runs.releases.serving import split_of
from runs.releases.standing import Standing

client = Client(headers={"host": "localhost"})
client.force_login(qa := User.objects.get(username="qa"))
scope.enter(projects.scope_for(qa, "default"))
client.get("/admin/")
for model in filter(admin.site.is_registered, apps.get_models()):
    for row in {model.objects.order_by("pk").first(), model.objects.order_by("pk").last()} - {None}:
        page = reverse(admin_urlname(model._meta, "change"), args=[row.pk])
        status = client.get(page, follow=True).status_code
        assert status in (200, 403) or model.__name__ == "Analysis", page  # That one is its asker's alone.
[certificate] = Certificate.objects.all()
released = certificate.dossier.agent_version
assert (certificate.revoked_by, released.status) == (None, "recommended")
assert split_of(released.agent_id).stable == released
assert client.get(reverse("admin:agents_agentversion_stages", args=[released.pk])).status_code == 200
assert not Standing(released).track.unapproved
print(sum(bool(each.reply and each.grade and each.revision.case) for each in Result.objects.all()))
"""


@pytest.fixture(
    params=sorted(path.parent for path in HERE.glob("*/openapi.json")), ids=lambda path: path.name
)
def stored(request):
    return request.param


@pytest.fixture
def key(stored):
    return (stored / "public-key.txt").read_text().split()


def test_the_database_opens_whole(stored, fresh_installation):
    installation = fresh_installation
    installation.env.pop("DATABASE_URL", None)
    path = installation.folder / "home/fabeval.sqlite3"
    if (backup := stored / "backup.zip").exists():
        installation.run("restore", backup, expect=0)
        path = ZipFile(backup).extract("database", installation.folder)
    else:
        path.parent.mkdir()
        path.write_bytes(lzma.decompress((stored / "fabeval.sqlite3.xz").read_bytes()))
    [(results,)] = sqlite3.connect(path).execute("SELECT count(*) FROM runs_result").fetchall()

    installation.run("audit_verify", expect=0)
    opened = installation.run("shell", "--no-imports", "--command", OPEN_EVERY_RECORD, expect=0)

    assert int(opened.stdout) == results > 50


def test_the_bundle_verifies(stored, key):
    assert check_bundle(stored / "bundle.zip", key, {}).counts.entries > 100


def test_the_certificate_verifies_on_its_day(stored, key, monkeypatch):
    data = (stored / "certificate.json").read_bytes()
    issued_at = datetime.fromisoformat(json.loads(data)["certificate"]["issued_at"])
    monkeypatch.setattr(timezone, "now", lambda: issued_at)

    assert check(data, key)[0] is Exit.PASSED


def test_every_command_and_option_is_still_offered(stored):
    now, then = offered_options(), json.loads((stored / "options.json").read_text())

    assert [(name, each) for name in then for each in then[name] if each not in now.get(name, ())] == []


def promises(schema):
    """Each route, parameter, field, type and choice, and apart from them what a request must send."""
    offered, demanded = set(), set()

    def walk(node, place, within):
        if (name := node.get("$ref", "").rpartition("/")[2]) and name not in within:
            walk(schema["components"]["schemas"][name], place, {*within, name})
        kinds = node.get("type", [])
        offered.update(
            (*place, f"={each}")
            for each in [*([kinds] if isinstance(kinds, str) else kinds), *node.get("enum", ())]
        )
        demanded.update((*place, each) for each in node.get("required", ()) if "request" in place[2:3])
        for name, field in node.get("properties", {}).items():
            offered.add((*place, name))
            walk(field, (*place, name), within)
        for part in [
            node.get("items"),
            *node.get("allOf", ()),
            *node.get("anyOf", ()),
            *node.get("oneOf", ()),
        ]:
            walk(part, place, within) if part else None

    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            parameters = route.get("parameters", ())
            offered.update([(path, method), *((path, method, each["name"]) for each in parameters)])
            demanded.update((path, method, each["name"]) for each in parameters if each.get("required"))
            for role, body in {"request": route.get("requestBody", {}), **route["responses"]}.items():
                for kind, content in body.get("content", {}).items():
                    walk(content["schema"], (path, method, role, kind), set())
    return offered, demanded


def test_the_api_honours_the_schema(stored, client):
    offered, demanded = promises(json.loads((stored / "openapi.json").read_text()))
    offers, demands = promises(client.get("/api/schema?format=json").json())

    was_open = {each[:-1] for each in offered} | offered  # A new, optional object may have required fields.
    assert offered - offers == set()
    assert {each for each in demands - demanded if each[:-1] in was_open} == set()
