"""Writes a bundle. It signs only what it has checked: an altered ledger or row stops the export."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.template.loader import render_to_string
from django.utils import timezone

from audit import chain, checkpoints, keys, projects, scope
from audit.bundles.archive import Archive
from audit.bundles.layout import CHAIN, MANIFEST, SIGNATURE, Counts, Link, Manifest
from audit.bundles.readable import Table, publish_ledger
from audit.bundles.scope import Everything, Selection
from audit.bundles.tables import Rows
from audit.canonical import sha256
from audit.chain import Entry, Row
from audit.ledger import GENESIS, audited
from audit.marks import Marks
from audit.messages import Refusal, msg
from audit.models import LedgerEntry, User
from audit.records import Audited, audited_models, record_model
from audit.roles import Role
from audit.trail.periods import Period
from audit.trail.search import find_version

START = Link(seq=0, hash=GENESIS)


def export(
    file: IO[bytes],
    scratch: Path,
    *,
    agent: str = "",
    since: str = "",
    until: str = "",
    all_projects: bool = False,
    actor: User,
    reason: str,
) -> Manifest:
    """Large members wait in the folder `scratch` before they are packed."""
    if all_projects and not (actor.is_service or actor.role == Role.AUDITOR):
        raise Refusal("export.projects", msg("Only an auditor of all projects can export them all."))
    version, period = find_version(agent) if agent else None, Period.read(since, until)
    asked = {name: end.isoformat() for name, end in period.bounds().items()} | (
        {"agent": agent} if agent else {}
    )
    is_whole = all_projects or not projects.are_several()
    seen = scope.EVERYWHERE if is_whole else scope.Scope(scope.current().project, sees_installation=False)
    with scope.within(seen):
        manifest, text = _write(file, scratch, version, period, asked, actor)
    with (
        scope.within(seen if all_projects else scope.current()),
        audited(actor=actor, reason=reason) as change,
    ):
        change.log(
            "trail.exported", subject=version, **asked, up_to_entry=manifest.head.seq, manifest=sha256(text)
        )
        checkpoints.write_on_commit()
    return manifest


def _write(
    file: IO[bytes],
    scratch: Path,
    version: Audited | None,
    period: Period,
    asked: dict[str, str],
    actor: User,
) -> tuple[Manifest, str]:
    public_key, signed, seen = keys.public_key(), checkpoints.read(), scope.current()
    with chain.snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zip_file:
        head = LedgerEntry.unscoped.values("seq", "hash").first()
        writer = Writer(Archive(zip_file, scratch), Selection(version, period) if asked else Everything())
        tables = writer.write(signed)
        manifest = Manifest(
            public_key=public_key,
            exported_at=timezone.now().isoformat(timespec="seconds"),
            exported_by=actor.username,
            scope=asked | ({} if seen == scope.EVERYWHERE else {"project": seen.project}),
            after=writer.after or Link(**head or START.model_dump()),
            head=Link(**head) if head else START,
            counts=Counts(**writer.counts),
            files={},
        )
        for name, template in (("index.html", "index.html"), ("html/style.css", "style.css")):
            page = render_to_string(f"audit/bundle/{template}", {"manifest": manifest, "tables": tables})
            writer.archive.add(name, [page.encode()])
        manifest = manifest.model_copy(update={"files": writer.archive.members})
        text = manifest.model_dump_json(indent=1)
        zip_file.writestr(MANIFEST, text)
        zip_file.writestr(SIGNATURE, keys.sign(text.encode()))
    return manifest, text


class Writer:
    def __init__(self, archive: Archive, chosen: Everything) -> None:
        self.archive, self.chosen = archive, chosen
        self.after: Link | None = None
        self.counts: Counter[str] = Counter()
        self.shown: dict[str, Marks] = defaultdict(Marks)
        self.entry_of: dict[str, Marks] = defaultdict(Marks)
        models = {model._meta.label_lower: record_model(model) for model in apps.get_models()}
        self.record_label = {label: model._meta.label_lower for label, model in models.items()}
        self.guarded = {
            model._meta.label_lower: model
            for model in audited_models()
            if model.is_secret or model.is_withheld is not Audited.is_withheld
        }
        self.concealment = lru_cache(10_000)(self._concealment)

    def write(self, signed: Mapping[int, str]) -> list[Table]:
        with self.archive.growing(CHAIN) as file:
            ledger = publish_ledger(self.archive, self._walk(file, signed), self._is_shown)
        return [ledger] + [
            Rows(model, self.entry_of[label], self.shown).publish(self.archive, self.shown[label])
            for model in audited_models()
            if (label := model._meta.label_lower) in self.shown
        ]

    def _walk(self, file: IO[bytes], signed: Mapping[int, str]) -> Iterator[tuple[Entry, list[Row]]]:
        """Writes the chain, and passes on what is to be shown of it."""
        for entry, rows in chain.with_rows(chain.entries(signed), self.chosen.rows_of):
            if self.chosen.includes(entry):
                self.after = self.after or Link(seq=entry.seq - 1, hash=entry.prev_hash)
                self.counts["entries"] += 1
                file.write(f"entry {entry.hash} {entry.body}\n".encode())
                yield entry, self._write_rows(file, entry, rows) if entry.sealed else rows
            elif self.after:
                self.counts["bridged"] += 1
                file.write(f"bridged {entry.body_digest}\n".encode())

    def _write_rows(self, file: IO[bytes], entry: Entry, rows: list[Row]) -> list[Row]:
        label, shown = self.record_label[entry.sealed], []
        for row in rows:
            if label in self.guarded and (why := self.concealment(label, row.record_id)):
                self._leave_out(file, why, f"{entry.sealed}:{row.pk}")
                continue
            file.write(f"row {entry.sealed}:{row.pk} {row.text}\n".encode())
            self.shown[label][row.record_id] = 1
            self.entry_of[label][row.pk] = entry.seq
            shown.append(row)
        if len(rows) < len(entry.digests):
            for pk in sorted(set(map(int, entry.digests)) - {row.pk for row in rows}):
                self._leave_out(file, "outside", f"{entry.sealed}:{pk}")
        self.counts["rows"] += len(shown)
        return shown

    def _leave_out(self, file: IO[bytes], why: str, ref: str) -> None:
        self.counts[why] += 1
        file.write(f"{why} {ref}\n".encode())

    def _concealment(self, label: str, pk: int) -> str:
        model = self.guarded[label]
        if model.is_secret:
            return "secret"
        row = model.objects.filter(pk=pk).first()
        return "withheld" if row is None or row.is_withheld else ""

    def _is_shown(self, ref: str) -> bool:
        label, _, pk = ref.partition(":")
        return self.chosen.holds(ref) and not (label in self.guarded and self.concealment(label, int(pk)))
