"""A real OpenLDAP on loopback."""

import os
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import ldap3
import pytest

from tests.installation import PASSWORD, wait_until

SLAPD = Path("/usr/sbin/slapd")
BASE = "dc=fab,dc=example"
ROOT = f"cn=root,{BASE}"
CONFIG = """
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
modulepath /usr/lib/ldap
moduleload back_mdb
allow bind_anon_dn
database mdb
suffix "{base}"
rootdn "{root}"
rootpw root-password
directory {folder}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Directory:
    def __init__(self, folder):
        if not SLAPD.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need Debian's slapd.")
        self.port, self.config = free_port(), folder / "slapd.conf"
        self.config.write_text(CONFIG.format(base=BASE, root=ROOT, folder=folder))
        self.settings = {
            "FABEVAL_LDAP_URL": f"ldap://127.0.0.1:{self.port}",
            "FABEVAL_LDAP_BASE": BASE,
            "FABEVAL_LDAP_BIND_DN": ROOT,
            "FABEVAL_LDAP_PASSWORD": "root-password",
        }

    def __enter__(self):
        url = self.settings["FABEVAL_LDAP_URL"]
        self.process = subprocess.Popen([SLAPD, "-f", self.config, "-h", url, "-d", "0"])
        wait_until(lambda: is_listening(self.port))
        self.root = ldap3.Connection(url, ROOT, "root-password", auto_bind=True, raise_exceptions=True)
        self.root.add(BASE, ["dcObject", "organization"], {"o": "Fab"})
        for group in ("etch-qa", "etch-engineers"):
            self.root.add(f"cn={group},{BASE}", "groupOfNames", {"member": ROOT})
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()

    def add(self, name, *groups, password=PASSWORD):
        fields = {"cn": name, "sn": name, "displayName": "王磊", "userPassword": password}
        self.root.add(f"uid={name},{BASE}", "inetOrgPerson", fields)
        for group in groups:
            self.change(name, group, ldap3.MODIFY_ADD)

    def change(self, name, group, how=ldap3.MODIFY_DELETE):
        self.root.modify(f"cn={group},{BASE}", {"member": [(how, [f"uid={name},{BASE}"])]})
