"""What an expert can learn of a study, and what anybody can learn of an open study's ratings."""

import re
from html import unescape
from itertools import product

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from audit.canonical import digest
from audit.models import LedgerEntry
from audit.records import content
from runs.reviews import evidence, sheets
from runs.reviews.models import Rating

SECRET = "COMMENT-OF-A-COLLEAGUE"
CHANCE = re.compile(r'value="\w{64}"|[0-9a-f]{32}|\d{4}-\d\d-\d\d \d\d:\d\d')  # Tokens, digests and times.


def crawl(client, start, within=lambda url: True):
    """The text of every page that links and forms lead to."""
    pages, queue = {}, [start]
    for url in queue:
        if url not in pages and url.startswith("/") and not url.startswith("/static/") and within(url):
            reply = client.get(url, follow=True)
            pages[url] = f"{dict(reply.headers)}\n{reply.getvalue().decode(errors='replace')}"
            queue += map(unescape, re.findall(r'(?:href|action|src)="([^"#]*)"', pages[url]))
    return pages


def addresses(patterns=None, prefix="/"):
    """Every route of the product, with 1, the ID of a real row, wherever it takes a value."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        address = prefix + re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]*>", "1", str(pattern.pattern)).strip("^$")
        yield from addresses(pattern.url_patterns, address) if isinstance(pattern, URLResolver) else [address]


@pytest.fixture
def telling_runs(make_case, make_version, evaluate):
    cases = [
        make_case(f"腔体{n}的功率？", key=f"telling-key-{n}", scenario="telling-group") for n in range(3)
    ]

    def run(version, power):
        answer = f"<think>telling thought</think>Zebra Bot {version} (Qwen2.5): <b>{power}W</b>"
        config = {"connector": "recorded", "answers": {case.key: answer for case in cases}}
        return evaluate(*cases, version=make_version(config, f"zebra-bot@{version}"), run_name="telling run")

    return run("7.31", 1500), run("8.42", 900)


def test_no_page_tells_an_expert_the_version_the_verdict_or_a_colleagues_score(
    telling_runs, assigned, experts, fill, close, site
):
    study = assigned(*telling_runs)
    theirs = fill(study, experts[1], score=2, comment=SECRET, unsafe=True)
    hidden = ["zebra", "7.31", "8.42", "qwen", "telling", SECRET, study.name + "<", "colleague", theirs.token]
    hidden += [rating.token for rating in theirs.ratings.all()] + [r.salt for r in Rating.objects.all()]

    while_open = crawl(site("expert"), "/")
    close(study, without_unsigned=True)

    for pages in (while_open, crawl(site("expert"), "/")):
        assert sum(url.startswith("/review/item/") for url in pages) == 6
        assert {url.split("/")[1] for url in pages} == {"", "review", "i18n"}
        assert not [url for url in pages if re.search(r"/\d+/", url)]
        text = "".join(pages.values())
        assert "&lt;b&gt;900W&lt;/b&gt;" in text
        assert not [word for word in hidden if word.lower() in text.lower()]


def test_an_answer_looks_the_same_whatever_its_version_verdict_and_other_scores(
    make_case, evaluate, assigned, experts, fill, site
):
    def seen(expected, suite, colleagues_score):
        run = evaluate(make_case(expected=expected, suite=suite), answer="1500W")
        study = assigned(run)
        fill(study, experts[1], score=colleagues_score, unsafe=colleagues_score == 1)
        sheet = study.sheets.get(expert=experts[0])
        urls = [f"/review/sheet/{sheet.token}/", f"/review/item/{sheet.ratings.get().token}/"]
        return run.results.get().verdict, [CHANCE.sub("", site("expert").get(url).text) for url in urls]

    (passed, first), (failed, second) = seen("1500W", "one", 5), seen("900W", "two", 1)

    assert (passed, failed) == ("pass", "fail")
    assert first == second


def test_no_route_gives_an_expert_anything_else(study, experts, site, api):
    browser, program = site("expert"), api("expert")
    theirs = study.sheets.get(expert=experts[1])
    rating = theirs.ratings.first()
    urls = {*addresses(), f"/review/sheet/{theirs.token}/", f"/review/item/{rating.token}/"}

    answered = {
        url for url in urls if (program if url.startswith("/api/") else browser).get(url).status_code == 200
    }
    forged = browser.post(f"/review/item/{rating.token}/", {"score": 1})

    assert len(urls) > 100
    assert {url for url in answered if not url.startswith("/review/")} == {"/api/schema", "/healthz"}
    assert {url for url in answered if url.startswith("/review/")} == {
        *("/review/", "/review/password_change/", "/review/password_change/done/")
    }
    assert forged.status_code == 404
    assert Rating.objects.get(pk=rating.pk).score is None


@pytest.mark.parametrize("role", ["qa", "auditor"])
def test_ratings_appear_nowhere_until_the_study_closes(role, study, run, experts, fill, close, site, api):
    sheet = fill(study, experts[0], score=2, comment=SECRET, unsafe=True)
    entries = LedgerEntry.objects.filter(action__regex="^(rating|sheet|record)")
    browser, program = site(role), api(role)

    def everything():
        pages = crawl(browser, "/admin/reviews/study/", lambda url: url.startswith("/admin/reviews/"))
        texts = [browser.get(entry.get_absolute_url()).text for entry in entries.all()]
        texts += [program.get(f"/api/studies/{study.pk}{tail}").text for tail in ("", "/report")]
        texts += [browser.get(url).text for url in ("/admin/", f"/admin/reviews/study/{study.pk}/ratings/")]
        return "".join([*pages.values(), *texts])

    assert not [word for word in (SECRET, sheet.ratings.first().salt, ">Unsafe<") if word in everything()]
    assert all(row.instance.is_withheld and not row.instance.describe() for row in Rating.history.all())
    assert evidence.for_version(run.agent_version).mean.n == 0
    assert run.agent_version.failures.count() == 1  # The grader's own.

    close(study, without_unsigned=True)

    assert SECRET in everything()
    assert not any(row.instance.is_withheld for row in Rating.history.all())


def test_the_ledger_reads_the_same_for_any_rating_and_yields_to_no_guess(study, experts):
    first, second = study.sheets.get(expert=experts[0]).ratings.all()[:2]
    sheets.rate(first.pk, score=5, would_act=True, actor=experts[0])
    sheets.rate(second.pk, score=1, would_act=False, unsafe=True, comment=SECRET, actor=experts[0])
    bad, good = (entry.parsed for entry in LedgerEntry.objects.filter(action="rating.saved"))
    (sealed,) = good["rows"]["reviews.historicalrating"].values()
    known = content(first.history.latest("pk"))

    def guesses(row):
        return {digest(row | {"score": s, "would_act": a}) for s, a in product(range(1, 6), (True, False))}

    assert {key for key in good if good[key] != bad[key]} == {"salt", "seq", "at", "subject", "rows"}
    assert sealed in guesses(known)
    assert sealed not in guesses(known | {"salt": second.salt})
    assert len({rating.salt for rating in Rating.objects.all()}) == Rating.objects.count()


def test_a_stranger_is_asked_to_sign_in(study):
    url = f"/review/item/{Rating.objects.first().token}/"
    assert Client().get(url)["Location"] == f"/review/login/?next={url}"
