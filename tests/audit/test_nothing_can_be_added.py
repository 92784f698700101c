"""Someone who can insert rows, and has no key, adds nothing to the trail unexposed."""

import pytest
from django.db import models

from audit import checkpoints, keys, people
from audit.canonical import canonical, sha256
from audit.chain import Tampered
from audit.ledger import GENESIS, header, link
from audit.messages import Refusal
from audit.models import Adoption, LedgerEntry
from audit.rotation import rotate_key
from audit.verify import verify_database


@pytest.fixture(autouse=True)
def own_home(settings, tmp_path):
    settings.FABEVAL_HOME = tmp_path / "home"


def forge(actor, mac=lambda own_hash: ""):
    head = LedgerEntry.objects.first()
    entry = LedgerEntry(
        seq=head.seq + 1, prev_hash=head.hash or GENESIS, at=head.at, actor=actor, action="record.signed"
    )
    entry.body = canonical(
        {**header(entry), "actor": actor.username, "reason": "Mine", "data": {}, "rows": {}}
    )
    entry.hash = link(head.hash, sha256(entry.body))
    entry.mac = mac(entry.hash)
    models.Model.save(entry, force_insert=True)
    return entry


@pytest.mark.parametrize("copied", [False, True])
def test_a_well_formed_entry_is_exposed_even_under_later_ones(copied, qa, person):
    last = LedgerEntry.objects.first().mac
    forged = forge(qa, lambda own_hash: last if copied else "")
    Adoption.objects.create(seq=forged.seq, mac=last)
    person("engineer")

    assert f"entry {forged.seq} was not made with" in str(verify_database().problem)
    with pytest.raises(Tampered):
        rotate_key(reason="Test")


def test_a_key_that_was_rotated_out_adds_nothing(qa, person):
    old = keys.authenticator()
    checkpoints.write()
    rotate_key(reason="It may have leaked")
    person("engineer")
    assert verify_database().problem is None

    forge(qa, old)

    assert "was not made with" in str(verify_database().problem)


def test_a_process_with_another_home_writes_nothing_until_the_key_is_declared_lost(qa, settings, tmp_path):
    settings.FABEVAL_HOME = tmp_path / "other"
    with pytest.raises(Refusal, match="another key"):
        people.issue_token(qa, actor=qa, reason="Test")

    rotate_key(lost=True, reason="The disk failed")

    assert people.issue_token(qa, actor=qa, reason="Test")
    assert verify_database().problem is None


def test_old_exports_and_backups_still_verify_after_a_rotation(installation, tmp_path):
    installation.token("engineer")
    old_key = installation.run("public_key").stdout.strip()
    installation.run("audit_export", "old.zip", expect=0)

    new_key = installation.run("rotate_key", expect=0).stdout.strip()
    installation.run("audit_export", "new.zip", expect=0)
    (tmp_path / "keys.txt").write_text(installation.run("public_key", "--all").stdout)

    installation.run("audit_verify", expect=0)
    for bundle, key, status in [
        ("old", old_key, 0),
        ("old", "keys.txt", 0),
        ("new", new_key, 0),
        ("new", old_key, 1),
    ]:
        installation.run("audit_verify", f"{bundle}.zip", "--key", key, expect=status)
    installation.run("audit_verify", "old.zip", expect=0)
