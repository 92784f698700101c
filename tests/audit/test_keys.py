import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from audit import keys
from audit.messages import BadInput, Refusal


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.FABEVAL_HOME = tmp_path / "home"
    return settings.FABEVAL_HOME


def test_the_key_is_made_once_and_only_its_owner_reads_it(home):
    assert keys.own_public_keys() == []
    assert not home.exists()

    assert keys.public_key() == keys.public_key() == keys.own_public_keys()[0]
    assert (home / keys.KEY_FILE).stat().st_mode & 0o777 == 0o600


def test_a_signature_holds_for_its_data_and_key_alone():
    signature, key = keys.sign(b"data"), keys.public_key()

    assert keys.verify(b"data", signature, key)
    assert not keys.verify(b"date", signature, key)
    assert not keys.verify(b"data", signature, "ab" * 32)
    assert not keys.verify(b"data", "not hexadecimal", key)


def test_a_public_key_is_read_as_text_or_from_a_file(tmp_path):
    key = keys.public_key()
    pem = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    for text in (key, f" {key.upper()}\r\n", pem.decode()):
        (tmp_path / "key.txt").write_text(text, encoding="utf-8-sig")
        assert keys.trusted(text) == keys.trusted(str(tmp_path / "key.txt")) == [key]


@pytest.mark.parametrize("given", ["", "abcd", "missing.txt", "x" * 5000, "-----BEGIN PUBLIC KEY-----", "\0"])
def test_what_is_no_key_is_refused(given):
    with pytest.raises(BadInput, match="public_key"):
        keys.trusted(given)


def test_a_damaged_key_is_never_replaced(home):
    keys.public_key()
    (home / keys.KEY_FILE).write_text("")

    with pytest.raises(Refusal, match="backup"):
        keys.sign(b"data")
