"""A whole fabeval in a folder, run as its users run it.

Under `make test-services` it gets a PostgreSQL database of its own and, if asked, its own Redis queue.
"""

import atexit
import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

ROOT = Path(__file__).parent.parent
PASSWORD = "a long test password"
DATABASE_URL = os.environ.get("DATABASE_URL")
BROKER_URL = os.environ.get("CELERY_BROKER_URL")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return found


@cache
def migrated():
    folder = TemporaryDirectory()
    template = Installation(folder.name, empty=True)
    atexit.register(folder.cleanup)
    atexit.register(template.close)
    template.run("audit_verify", expect=0)
    return template


class Installation(ExitStack):
    """With `empty`, its first command creates the tables. Otherwise they are copied, which is faster."""

    friends = ()  # The addresses, beside its own, that a browser may visit.

    def __init__(self, folder, database_url=None, empty=False):
        super().__init__()
        self.folder = Path(folder)
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("FABEVAL_", "CELERY_", "DJANGO_"))
        }
        self.env = inherited | {"FABEVAL_HOME": str(self.folder / "home"), "FABEVAL_LANGUAGE": "en"}
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.quick_passwords"
        if database_url or DATABASE_URL:
            self.env["DATABASE_URL"] = database_url or self._new_database(empty)
        elif not empty:
            (self.folder / "home").mkdir(parents=True)
            shutil.copy(migrated().folder / "home/fabeval.sqlite3", self.folder / "home")

    def _new_database(self, empty):
        import psycopg

        def execute(statement):
            with psycopg.connect(DATABASE_URL, autocommit=True) as connection:
                connection.execute(statement)

        name = f"fabeval_test_{uuid.uuid4().hex}"
        template = "template1" if empty else migrated().env["DATABASE_URL"].rpartition("/")[2]
        execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        self.callback(execute, f"DROP DATABASE {name} WITH (FORCE)")
        return urlsplit(DATABASE_URL)._replace(path=f"/{name}").geturl()

    def use_broker(self, url=BROKER_URL):
        self.env |= {"CELERY_BROKER_URL": url, "FABEVAL_QUEUE": f"test-{uuid.uuid4().hex}"}

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def run(self, *arguments, input="", expect=None):
        done = subprocess.run(
            self.command(*arguments),
            input=input,
            capture_output=True,
            text=True,
            env=self.env,
            cwd=self.folder,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert expect in (None, done.returncode), done.stdout + done.stderr
        return done

    def start(self, *arguments):
        """A command in the background. Its output is in `process.log`."""
        log = self.folder / f"{uuid.uuid4().hex}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                self.command(*arguments), stdout=output, stderr=output, env=self.env, cwd=self.folder
            )
        process.log = log
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def serve(self, *command, port=0):
        server = self.start(*(command or ["serve"]), "--port", port)

        def address():
            assert server.poll() is None, server.log.read_text()
            return re.search(r"(http://\S+)/admin/", server.log.read_text())

        self.url = wait_until(address, 120)[1]
        return server

    def token(self, role):
        return self.run("adduser", f"{role}-api", "--role", role, "--token", expect=0).stdout.strip()

    def call(self, token, path, body=None):
        """The status and JSON of an API request: a POST if it has a body."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        try:
            with urllib.request.urlopen(urllib.request.Request(self.url + path, data, headers)) as reply:
                return reply.status, json.load(reply)
        except urllib.error.HTTPError as error:
            return error.code, json.load(error)

    def write_rows(self, name, rows):
        path = self.folder / name
        path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
        return path
