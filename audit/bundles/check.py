"""Checks a bundle as it lies: with no database, and without unpacking it."""

import hashlib
import io
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError
from pydantic_core import from_json

from audit import chain, keys
from audit.bundles.layout import CHAIN, FORMAT, MANIFEST, SIGNATURE, VERSION, Counts, Manifest
from audit.chain import Tampered
from audit.files import unusable
from audit.ledger import link
from audit.messages import BadInput, msg

MAX_MANIFEST_BYTES = 32 * 2**20
MAX_LINE_BYTES = 512 * 2**20  # A row can hold a whole file of recorded answers.
UNVOUCHED_RATIO = 100  # How far an export may unpack while no key says who stated its sizes.
UNPACKING_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def check_bundle(path: Path, trusted: Sequence[str], signed: Mapping[int, str]) -> Manifest:
    """Raises `Tampered` unless it is as a trusted key signed it or, with none, as its own key did."""
    with _open(path) as zip_file:
        packed = path.stat().st_size
        manifest = _manifest(zip_file, min(packed, MAX_MANIFEST_BYTES))  # It is always the smaller part.
        _check_signer(manifest, trusted, packed)
        _check_names(zip_file, manifest)
        if zip_file.getinfo(CHAIN).file_size <= manifest.files[CHAIN].size + 2**20:
            with _member(zip_file, CHAIN) as file:  # First, since it can name the very entry or row.
                ChainReader(manifest, signed).read(file)
        for name, member in manifest.files.items():
            if zip_file.getinfo(name).file_size != member.size or _digest(zip_file, name) != member.sha256:
                raise _altered(name)
    return manifest


def _open(path: Path) -> ZipFile:
    not_one = BadInput(
        "bundle.unreadable", msg("%(path)s is not an audit export, or only a part of one.", path=path)
    )
    try:
        zip_file = ZipFile(path)
    except OSError as error:
        raise unusable(path, error) from error
    except UNPACKING_ERRORS as error:
        raise not_one from error
    if not {SIGNATURE, CHAIN} & set(zip_file.namelist()):
        zip_file.close()
        raise not_one
    return zip_file


@contextmanager
def _member(zip_file: ZipFile, name: str) -> Iterator[IO[bytes]]:
    if zip_file.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # Python unpacks the other methods without a bound, however little is read.
        raise BadInput(
            "bundle.method", msg("%(name)s is not packed with Deflate. Check the original export.", name=name)
        )
    try:
        with zip_file.open(name) as file:
            yield file
    except UNPACKING_ERRORS as error:
        raise _altered(name) from error


def _digest(zip_file: ZipFile, name: str) -> str:
    digest = hashlib.sha256()
    with _member(zip_file, name) as file:
        while piece := file.read(2**20):
            digest.update(piece)
    return digest.hexdigest()


def _manifest(zip_file: ZipFile, most: int) -> Manifest:
    text, signature = (_start(zip_file, name, most) for name in (MANIFEST, SIGNATURE))
    try:
        stated = json.loads(text)
        is_signed = keys.verify(text, signature.decode(), stated["public_key"]) and stated["format"] == FORMAT
    except (ValueError, LookupError, TypeError, RecursionError):
        is_signed = False
    if not is_signed:
        raise Tampered(msg("%(name)s, or its signature, was altered.", name=MANIFEST))
    if stated.get("version") != VERSION:
        raise BadInput(
            "bundle.version", msg("This export has a newer format. Check it with a newer fabeval.")
        )
    try:
        manifest = Manifest.model_validate_json(text)
    except ValidationError as error:
        raise _altered(MANIFEST) from error
    if CHAIN not in manifest.files:
        raise _removed(CHAIN)
    return manifest


def _start(zip_file: ZipFile, name: str, most: int) -> bytes:
    if name not in zip_file.namelist():
        raise _removed(name)
    with _member(zip_file, name) as file:
        return file.read(most)


def _check_signer(manifest: Manifest, trusted: Sequence[str], packed: int) -> None:
    """Before anything large is unpacked: anyone can sign a manifest that promises terabytes."""
    if trusted and manifest.public_key not in trusted:
        raise Tampered(
            msg(
                "Another signer: the export has the key %(found)s, not %(key)s.",
                found=manifest.public_key,
                key=trusted[0],
            )
        )
    if not trusted and sum(member.size for member in manifest.files.values()) > UNVOUCHED_RATIO * packed:
        raise BadInput(
            "bundle.too_large",
            msg(
                "It unpacks to over %(ratio)s times its size, so it is only checked with --key.",
                ratio=UNVOUCHED_RATIO,
            ),
        )


def _check_names(zip_file: ZipFile, manifest: Manifest) -> None:
    """Of two members with one name, we would check one and an unpacker might show the other."""
    expected = {MANIFEST, SIGNATURE, *manifest.files}
    folders = {f"{name.rpartition('/')[0]}/" for name in expected}  # Packing it again adds these.
    names = Counter(info.orig_filename for info in zip_file.infolist())
    for name, times in names.items():
        if times > 1:
            raise Tampered(msg("%(name)s is in the export twice.", name=name))
        if name not in expected and not (name in folders and zip_file.getinfo(name).file_size == 0):
            raise Tampered(msg("%(name)s was added to the export.", name=name))
    if missing := expected - names.keys():
        raise _removed(min(missing))


class ChainReader:
    """Follows the chain from where the bundle joins it to the signed head."""

    def __init__(self, manifest: Manifest, signed: Mapping[int, str]) -> None:
        self.manifest, self.signed = manifest, signed
        self.seq, self.hash = manifest.after.seq, manifest.after.hash
        self.awaited: dict[str, str] = {}  # The digests of the last entry's rows that are still to come.

    def read(self, file: IO[bytes]) -> None:
        counts: Counter[bytes] = Counter()
        take: dict[bytes, Callable[..., None]] = {
            b"entry": self._entry,
            b"bridged": self._bridged,
            b"row": self._row,
        }
        take |= dict.fromkeys((b"withheld", b"secret", b"outside"), self._left_out)
        self._compare_with_checkpoint()
        lines = io.BufferedReader(file, 2**20)  # type: ignore[type-var]
        try:
            for line in iter(partial(lines.readline, MAX_LINE_BYTES), b""):
                word, name, *text = line[:-1].split(b" ", 2)
                take[word](name.decode(), *text)
                counts[word] += 1
        except (LookupError, TypeError, AttributeError) as error:
            raise _altered(CHAIN) from error
        self._close_entry()
        found = {word.decode(): count for word, count in counts.items()}
        tally = Counts(entries=found.pop("entry", 0), rows=found.pop("row", 0), **found)
        if (self.seq, self.hash, tally) != (
            self.manifest.head.seq,
            self.manifest.head.hash,
            self.manifest.counts,
        ):
            raise _altered(CHAIN)

    def _entry(self, stated_hash: str, body: bytes) -> None:
        self._bridged(hashlib.sha256(body).hexdigest())
        said = from_json(body, cache_strings="keys")
        if self.hash != stated_hash or said["seq"] != self.seq:
            raise (chain.removed_entry if said["seq"] > self.seq else chain.altered_entry)(self.seq)
        for label, digests in said["rows"].items():
            self.awaited |= {f"{label}:{pk}": digest for pk, digest in digests.items()}

    def _bridged(self, body_digest: str) -> None:
        self._close_entry()
        self.seq, self.hash = self.seq + 1, link(self.hash, body_digest)
        self._compare_with_checkpoint()

    def _row(self, ref: str, text: bytes) -> None:
        if self.awaited.pop(ref, None) != hashlib.sha256(text).hexdigest():
            raise chain.altered_row(ref, self.seq)

    def _left_out(self, ref: str) -> None:
        del self.awaited[ref]

    def _close_entry(self) -> None:
        if self.awaited:
            raise chain.removed_row(min(self.awaited), self.seq)

    def _compare_with_checkpoint(self) -> None:
        if self.signed.get(self.seq, self.hash) != self.hash:
            raise chain.rewritten(self.seq)


def _altered(name: str) -> Tampered:
    return Tampered(msg("%(name)s was altered.", name=name))


def _removed(name: str) -> Tampered:
    return Tampered(msg("%(name)s was removed from the export.", name=name))
