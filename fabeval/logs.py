"""Log lines for people or for a collector. Either way, no secret of this process is in them."""

import json
import logging
import os
import re
from datetime import UTC, datetime
from urllib.parse import unquote

SECRET_VARIABLE = re.compile(
    r"FABEVAL_(KEY_.*|ALERT_.*|TOKEN|SECRET_KEY|ROLLBACK_HOOK.*|LDAP_PASSWORD|OIDC_SECRET)|PGPASSWORD"
)
ADDRESS_PASSWORD = re.compile(r"(?<=://)([^\s:/@]*:)([^\s/]+)(?=@)")
# API tokens, and gateway tickets, whose first bytes are zero.
ISSUED = re.compile(r"\bfab_[\w-]{40,}|\bAA[\w-]{46}(?![\w-])", re.ASCII)
HIDDEN = "[hidden]"


def scrubbed(text: str) -> str:
    from agents.connectors.credentials import spellings

    secrets = [value.strip() for name, value in os.environ.items() if SECRET_VARIABLE.fullmatch(name)]
    for name in ("DATABASE_URL", "CELERY_BROKER_URL"):
        secrets += [unquote(found[2]) for found in ADDRESS_PASSWORD.finditer(os.environ.get(name, ""))]
    for spelling in spellings(*secrets):
        text = text.replace(spelling, HIDDEN)
    return ISSUED.sub(HIDDEN, ADDRESS_PASSWORD.sub(rf"\1{HIDDEN}", text))


class Plain(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return scrubbed(super().format(record))


class Json(logging.Formatter):
    """One object a line. A record's `fields` become further members."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps({name: scrubbed(it) if isinstance(it, str) else it for name, it in line.items()})
