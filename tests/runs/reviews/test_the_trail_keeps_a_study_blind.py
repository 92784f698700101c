from zipfile import ZipFile

from audit.bundles.check import check_bundle
from audit.keys import public_key
from audit.models import LedgerEntry
from runs.reviews.models import Rating

COMMENT = "WHAT-THE-EXPERT-THINKS"


def test_ratings_reach_the_trail_and_its_exports_only_once_the_study_closes(
    study, experts, fill, close, site, api, tmp_path
):
    browser, program = site("auditor"), api("auditor")
    fill(study, experts[0], score=2, comment=COMMENT, unsafe=True)
    salts = Rating.objects.values_list("salt", flat=True)  # With one, a digest would give its score away.

    def exported(**scope):
        data = program.post("/api/trail/export", {"reason": "Audit", **scope}).getvalue()
        (path := tmp_path / "export.zip").write_bytes(data)
        check_bundle(path, [public_key()], {})
        with ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist())).decode()

    def views():
        entries = LedgerEntry.objects.filter(action__regex="^(rating|sheet)")
        yield "".join(browser.get(entry.get_absolute_url()).text for entry in entries)
        yield "".join(program.get(f"/api/trail/{entry.seq}").text for entry in entries)
        yield from (exported(), exported(agent="helper@1"), exported(since="2020-01-01"))

    assert not [secret for text in views() for secret in (COMMENT, *salts) if secret in text]

    close(study, without_unsigned=True)
    assert all(COMMENT in text for text in views())
