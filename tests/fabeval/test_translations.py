import ast
import gettext
import os
import re
import shutil
from pathlib import Path

import django
import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.contrib import admin
from django.contrib.admin.utils import label_for_field
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.utils import translation

from agents.lifecycle import retire
from audit.models import LedgerEntry
from audit.records import audited_models
from audit.trail.reasons import OWN_REASONS
from tests.installation import ROOT

PACKAGES = ["audit", "cases", "agents", "runs", "fabeval"]
PO = Path("fabeval/locale/zh_Hans/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z%]")
# Our catalogue overrides Django's on Django's own pages too. These mean the same, or never show there.
REWORDED = {" By %(filter_title)s ", "Action:", "Log out", "Action", "Filter", "Remove", "active", "salt"}


def entries(catalogue):
    """The Chinese of each context and English string. Chinese has one plural form."""

    def first(forms):
        return forms if isinstance(forms, str) else forms[0]

    def context(entry):
        return entry.context.decode() if isinstance(entry.context, bytes) else entry.context

    return {(context(entry), first(entry.id)): first(entry.string) for entry in catalogue if entry.id}


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / PO).open("rb") as file:
        return read_po(file)


@pytest.fixture(scope="module")
def source():
    """Every call and keyword argument in the product, with its file."""
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    nodes = ((path, node) for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    return [(path, node) for path, node in nodes if isinstance(node, ast.Call | ast.keyword)]


def test_the_catalogue_holds_exactly_the_strings_of_the_source(catalogue, tmp_path, monkeypatch, settings):
    if not shutil.which("xgettext") and not os.environ.get("CI"):
        pytest.skip("GNU gettext is not installed, so new strings were not looked for.")
    for name in [*PACKAGES, "templates"]:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "fabeval/locale"]

    call_command("makemessages", verbosity=0)

    with PO.open("rb") as file:
        assert set(entries(read_po(file))) == set(entries(catalogue)), "Run `make messages`, and translate."


def test_no_string_hides_from_the_extraction(catalogue, source):
    """xgettext does not look into f-strings, and nobody can translate a template that is computed."""
    known = {english for _context, english in entries(catalogue)}
    hidden = [
        f"{path}:{node.lineno}"
        for path, node in source
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in {"_", "gettext", "gettext_lazy", "msg"}
        if node.func.id == "msg" or isinstance(node.args[0], ast.Constant | ast.JoinedStr | ast.BinOp)
        if getattr(node.args[0], "value", None) not in known
    ]

    assert hidden == []


def test_every_string_is_translated(catalogue):
    assert [key for key, chinese in entries(catalogue).items() if not chinese] == []
    assert [entry.id for entry in catalogue if entry.id and entry.fuzzy] == []


def test_a_translation_keeps_the_placeholders(catalogue):
    for (_context, english), chinese in entries(catalogue).items():
        assert sorted(PLACEHOLDER.findall(chinese)) == sorted(PLACEHOLDER.findall(english)), english
        assert chinese.count("%") == english.count("%"), english


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    with (ROOT / PO).with_suffix(".mo").open("rb") as file:
        assert entries(read_mo(file)) == entries([*catalogue, *catalogue.obsolete.values()]), (
            "Run `make messages`."
        )


def test_a_sentence_that_only_stored_records_hold_is_still_translated():
    with translation.override("zh-hans"):
        assert not translation.gettext("Found %(found)s, which may stand for %(name)s.").isascii()


@pytest.mark.parametrize("part", ["conf", "contrib/admin", "contrib/auth"])
def test_no_string_changes_the_sense_of_one_of_djangos(catalogue, part):
    theirs = gettext.translation("django", Path(django.__file__).parent / part / "locale", ["zh_Hans"])

    overridden = {
        english
        for (context, english), chinese in entries(catalogue).items()
        if not context and theirs.gettext(english) not in (english, chinese)
    }

    assert overridden <= REWORDED, "Give these a context, or use Django's Chinese."


def test_one_english_word_with_two_senses_has_two_translations():
    with translation.override("zh-hans"):
        assert (translation.gettext("Name"), translation.pgettext("person", "Name")) == ("名称", "姓名")
        assert (translation.gettext("Next"), translation.pgettext("item", "Next")) == ("下一页", "下一题")


def test_what_django_leaves_in_english_is_in_chinese():
    with translation.override("zh-hans"), pytest.raises(ValidationError, match="密码太短，至少需要 8 个字符"):
        validate_password("x7!")


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active in this thread."""
    yield
    translation.deactivate()


def test_a_stored_finding_is_shown_in_the_readers_language(make_case, evaluate, site):
    result = evaluate(make_case(expected="1500W"), answer="1400W").results.get()

    def page(language):
        return site("qa").get(result.get_absolute_url(), headers={"Accept-Language": language}).text

    assert "回答为 1400W；期望为 1500 W" in page("zh-CN")
    assert "Found 1400W; expected 1500 W" in page("en")


def test_every_column_and_audited_field_has_a_chinese_name():
    metas = [model._meta for model in audited_models() if model is not LedgerEntry]
    pages = admin.site._registry.items()

    with translation.override("zh-hans"):
        names = [label_for_field(name, model, page) for model, page in pages for name in page.list_display]
        names += [name for meta in metas for name in (meta.verbose_name, meta.verbose_name_plural)]
        names += [field.verbose_name for meta in metas for field in meta.fields]
        english = {str(name) for name in names if str(name).isascii()}

    assert english == {"ID"}


def test_every_reason_of_fabevals_own_is_listed(source):
    given = {
        node.value.value
        for _path, node in source
        if isinstance(node, ast.keyword) and node.arg == "reason" and isinstance(node.value, ast.Constant)
    }

    assert given <= set(map(str, OWN_REASONS)), "Add these to audit/trail/reasons.py."


def test_the_trail_translates_fabevals_reasons_and_never_a_persons(make_case, evaluate, site, engineer):
    run = evaluate(make_case(), answer="1500W")
    retire(run.agent_version_id, actor=engineer, reason="Poor form")  # The triage page has these words.

    page = site("qa").get("/admin/audit/ledgerentry/", headers={"Accept-Language": "zh-CN"}).text

    assert "自动判分" in page
    assert "Poor form" in page


@pytest.mark.parametrize(
    ("path", "status", "words"), [("/nowhere", 404, "页面不存在"), ("/admin/audit/user/", 403, "无权")]
)
def test_an_error_page_is_in_chinese(site, path, status, words):
    reply = site("engineer").get(path, headers={"Accept-Language": "zh-CN"})

    assert reply.status_code == status
    assert words in reply.text


def test_an_api_error_follows_accept_language(client, db):
    reply = client.get("/api/runs", headers={"Authorization": "Token none", "Accept-Language": "zh-CN"})

    assert "令牌不存在或已吊销。" in reply.text


def test_a_command_follows_fabeval_language(installation):
    installation.env["FABEVAL_LANGUAGE"] = "zh"
    rows = [{"input_text": "RF功率是多少？", "expected_output": "1500W", "actual_output": "1400W"}]

    done = installation.run("score", installation.write_rows("answers.jsonl", rows), expect=1)

    assert "不通过 1" in done.stdout
