"""This installation's Ed25519 key. Public keys and signatures travel as hexadecimal text."""

import hmac
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings
from filelock import FileLock

from audit.files import read_file, replacing
from audit.messages import BadInput, Refusal, msg

KEY_FILE = "signing_key.pem"
FORMER_KEYS = "former_public_keys.txt"
ID_CHARS = 8


def public_key() -> str:
    """The key pair is made on first use."""
    return _private_key().public_key().public_bytes_raw().hex()


def own_public_keys() -> list[str]:
    """The one in use, then those before it. For checking: this creates nothing."""
    former = _path().with_name(FORMER_KEYS)
    return (
        [public_key(), *(former.read_text().split() if former.exists() else ())] if _path().exists() else []
    )


def authenticator() -> Callable[[str], str]:
    """Gives a text's MAC, which begins with the key's ID."""
    key = _private_key()
    secret = hmac.digest(key.private_bytes_raw(), b"fabeval ledger", "sha256")
    key_id = key.public_key().public_bytes_raw().hex()[:ID_CHARS]
    return lambda text: key_id + hmac.digest(secret, text.encode(), "sha256").hex()[:48]


def rotate() -> None:
    """Only the old key's public half is kept. Call it under the ledger's lock."""
    if former := own_public_keys():
        with replacing(_path().with_name(FORMER_KEYS)) as file:
            file.write("".join(f"{key}\n" for key in former).encode())
    _generate(_path(), replace=True)


def sign(data: bytes) -> str:
    """Say in `data` what kind of document it is, so that one kind cannot pass for another."""
    return _private_key().sign(data).hex()


def verify(data: bytes, signature: str, key: str) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), data)
    except (InvalidSignature, ValueError):
        return False
    return True


def trusted(given: str | None) -> list[str]:
    """Keys in hexadecimal or PEM, or the path of a file with them. By default, this installation's."""
    if given is None:
        return own_public_keys()
    found = _parse_all(given)
    if not found and "BEGIN" not in given and _is_file(given):
        found = _parse_all(read_file(Path(given)).decode("utf-8-sig", "replace"))
    if not found:
        raise BadInput(
            "key.unreadable",
            msg(
                "The key is neither an Ed25519 public key nor a file that holds one. "
                "Give the 64 characters that `fabeval public_key` prints."
            ),
        )
    return found


def _parse_all(text: str) -> list[str]:
    parts = [text] if "BEGIN" in text or _parse(text) else re.split(r"[\s,]+", text.strip())
    found = list(filter(None, map(_parse, parts)))
    return found if len(found) == len(parts) else []


def _is_file(given: str) -> bool:
    try:
        return Path(given).is_file()
    except OSError:  # Too long for a name.
        return False


def _parse(text: str) -> str | None:
    try:
        if "BEGIN" not in text:
            return Ed25519PublicKey.from_public_bytes(bytes.fromhex(text)).public_bytes_raw().hex()
        key = serialization.load_pem_public_key(text.encode())
    except (ValueError, UnsupportedAlgorithm):
        return None
    return key.public_bytes_raw().hex() if isinstance(key, Ed25519PublicKey) else None


def _path() -> Path:
    return Path(settings.FABEVAL_HOME) / KEY_FILE


def _private_key() -> Ed25519PrivateKey:
    path = _path()
    if not path.exists():
        _generate(path)
    state = path.stat()
    return _load(path, state.st_ino, state.st_mtime_ns)


@lru_cache(maxsize=1)
def _load(path: Path, *state_of_the_file: int) -> Ed25519PrivateKey:
    try:
        key = serialization.load_pem_private_key(read_file(path), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise Refusal(
            "key.damaged", msg("%(path)s is not a signing key. Restore it from a backup.", path=path)
        )
    return key


def _generate(path: Path, *, replace: bool = False) -> None:
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if replace or not path.exists():
            with replacing(path) as file:
                file.write(pem)
