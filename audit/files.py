"""Reading and writing files, with errors in one sentence."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings

from audit.messages import BadInput, msg

MAX_FILE_BYTES = 200 * 2**20


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise unusable(path, error) from error
    if len(data) > MAX_FILE_BYTES:
        raise BadInput("file.too_large", msg("%(path)s is larger than 200 MB. Split it.", path=path))
    return data


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise unusable(path, error) from error


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that appears whole or not at all."""
    draft = path.parent / f".{path.name}.{secrets.token_hex(4)}"
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise unusable(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def replacing_zip(path: Path) -> AbstractContextManager[IO[bytes]]:
    """A slip of the tab key must not turn a spreadsheet or the database into an archive."""
    if path.suffix.lower() != ".zip" and os.path.isfile(path):  # noqa: PTH113  Path's may raise.
        problem = msg("%(path)s exists, and was left as it is. Name a new file, or a .zip.", path=path)
        raise BadInput("file.exists", problem)
    return replacing(path)


def unusable(path: Path, error: OSError) -> BadInput:
    if isinstance(error, FileNotFoundError):
        problem = msg("%(path)s cannot be found. Check its name and its folder.", path=path)
    elif isinstance(error, IsADirectoryError):
        problem = msg("%(path)s is a folder. Name a file.", path=path)
    elif path.is_relative_to(settings.FABEVAL_HOME):
        problem = msg(
            "%(path)s cannot be used (%(why)s). Set FABEVAL_HOME to a folder that you can write to.",
            path=path,
            why=error.strerror,
        )
    else:
        problem = msg(
            "%(path)s cannot be used (%(why)s). Correct that, or name another.", path=path, why=error.strerror
        )
    return BadInput("file.unusable", problem)
