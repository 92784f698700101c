"""One ZIP with the database as it stood at one moment, and the keys without which it is of little use."""

import filecmp
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from audit import checkpoints, keys, scope
from audit.bundles.check import UNPACKING_ERRORS
from audit.commands import prepare_database
from audit.files import replacing, replacing_zip, unusable
from audit.ledger import audited
from audit.messages import BadInput, Refusal, msg
from audit.models import LedgerEntry, User
from audit.people import local_account
from audit.verify import Verification, verify_database

FORMAT = "fabeval backup 1"
ABOUT, DATABASE = "backup.json", "database"
HOME_FILES = (keys.KEY_FILE, keys.FORMER_KEYS, "secret_key", "vocabulary.y*ml", "projects/*/*.y*ml")


def back_up(out: Path, *, actor: User, reason: str) -> None:
    with replacing_zip(out) as file, tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        with scope.within(scope.EVERYWHERE), audited(actor=actor, reason=reason) as change:
            change.log("backup.started", file=out.name)
        keys.public_key()
        checkpoints.write_on_commit()
        # Listed before the database is copied, so that no checkpoint is newer than the copy.
        members = {f"checkpoints/{path.name}": path for path in checkpoints.folder().glob(checkpoints.FILES)}
        home = settings.FABEVAL_HOME
        kept = (path for name in HOME_FILES for path in home.glob(name))
        members |= {f"home/{path.relative_to(home).as_posix()}": path for path in kept}
        members[DATABASE] = _dump(Path(scratch, DATABASE))
        about = {"format": FORMAT, "database": connection.vendor, "at": timezone.now().isoformat()}
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(ABOUT, json.dumps(about))
            for name, path in members.items():
                archive.write(path, name)


def restore(backup: Path) -> Verification:
    _require_no_records()
    with tempfile.TemporaryDirectory(dir=settings.FABEVAL_HOME) as folder:
        scratch = Path(folder)
        made_at = _unpack(backup, scratch)  # All of it, so that a damaged backup changes nothing.
        try:
            for path in filter(Path.is_file, scratch.glob("home/**/*")):
                _put(path, settings.FABEVAL_HOME / path.parent.relative_to(scratch / "home"))
            for path in scratch.glob("checkpoints/*"):
                _put(path, checkpoints.folder())
        except OSError as error:
            raise unusable(error.filename, error) from error
        _load(scratch / DATABASE)  # Last: until this commits, the restore can be tried again.
    prepare_database()  # The backup may be of an earlier release.
    found = verify_database()
    with (
        scope.within(scope.EVERYWHERE),
        audited(actor=local_account(), reason="Restored from the command line") as change,
    ):
        change.log("backup.restored", file=backup.name, made_at=made_at, intact=found.problem is None)
    return found


def _require_no_records() -> None:
    try:
        settings.FABEVAL_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(settings.FABEVAL_HOME, error) from error
    tables = set(connection.introspection.table_names())
    if any(model._meta.db_table in tables and model.unscoped.exists() for model in (LedgerEntry, User)):
        raise Refusal(
            "restore.not_empty",
            msg(
                "Nothing was restored: this installation holds records. "
                "Use an empty FABEVAL_HOME and database."
            ),
        )


def _unpack(backup: Path, scratch: Path) -> str:
    """Returns when the backup was made."""
    try:
        with ZipFile(backup) as archive:
            about = json.loads(archive.read(ABOUT))
            kind, made_at = (about["format"], about["database"]), about["at"]
            if kind != (FORMAT, connection.vendor):
                raise BadInput(
                    "restore.other_kind",
                    msg(
                        "This is a %(format)s of %(database)s. "
                        "Restore it with that release and kind of database.",
                        format=about["format"],
                        database=about["database"],
                    ),
                )
            patterns = (f"checkpoints/{checkpoints.FILES}", *(f"home/{name}" for name in HOME_FILES))
            names = [name for name in archive.namelist() if any(map(PurePosixPath(name).match, patterns))]
            archive.extractall(scratch, [DATABASE, *names])
    except OSError as error:
        raise unusable(backup, error) from error
    except (*UNPACKING_ERRORS, LZMAError, LookupError, TypeError) as error:
        raise BadInput(
            "restore.unreadable", msg("%(path)s is not a backup, or is damaged.", path=backup)
        ) from error
    return made_at


def _put(source: Path, folder: Path) -> None:
    """A different file of the same name, such as another key, is set aside and never destroyed."""
    target = folder / source.name
    if target.exists():
        if filecmp.cmp(source, target, shallow=False):
            return
        target.rename(f"{target}.before-{timezone.now():%Y%m%dT%H%M%S}")
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(target) as file:
        file.write(source.read_bytes())


def _dump(path: Path) -> Path:
    if connection.vendor == "postgresql":
        _run("pg_dump", "--format=custom", "--compress=0", f"--file={path}")
    else:
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            _copy(connection.connection, copy)
    return path


def _load(path: Path) -> None:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:  # Empty tables, perhaps of a later release.
            for table in [*connection.introspection.django_table_names(), "django_migrations"]:
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
            cursor.execute("DROP FUNCTION IF EXISTS fabeval_refuse")
        _run("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(path))
    else:
        with closing(sqlite3.connect(path)) as copy:
            _copy(copy, connection.connection)
    connection.close()


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    try:
        source.backup(target)
    except sqlite3.Error as error:
        raise Refusal(
            "backup.failed", msg("%(program)s failed: %(why)s", program="SQLite", why=error)
        ) from error


def _run(program: str, *arguments: str) -> None:
    from psycopg.conninfo import make_conninfo

    if shutil.which(program) is None:
        raise Refusal(
            "backup.no_client",
            msg(
                "%(program)s is not installed. Install PostgreSQL's client, no older than the server.",
                program=program,
            ),
        )
    database = connection.settings_dict
    address = {
        name: value
        for name, value in connection.get_connection_params().items()
        if isinstance(value, str | int)
    }
    address.pop("password", None)  # Other users can read a command line.
    password = {"PGPASSWORD": database["PASSWORD"]} if database["PASSWORD"] else {}
    command = [program, "--no-password", f"--dbname={make_conninfo('', **address)}", *arguments]
    done = subprocess.run(
        command, env=os.environ | password, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise Refusal(
            "backup.failed", msg("%(program)s failed: %(why)s", program=program, why=done.stderr.strip())
        )
