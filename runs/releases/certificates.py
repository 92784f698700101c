"""Two people sign the same statement, and the second signature issues the certificate."""

from datetime import timedelta

from django.utils import timezone

from audit.ledger import Change, audited
from audit.messages import Refusal, msg
from audit.models import LedgerEntry, User
from audit.signatures import identify, sign, signatures_of
from runs.releases.certificate_file import seal
from runs.releases.models import Certificate, Dossier
from runs.releases.stages import TrackRecord
from runs.releases.standing import TO_CERTIFY, standing_of
from runs.releases.statement import Certified, Signatory, Statement

VALID_FOR = timedelta(days=180)
SIGNERS = 2


def open_dossier(track: TrackRecord, statement: Statement) -> Dossier | None:
    """The one that waits for a second signature. If its basis has changed, the first must sign again."""
    waiting = Dossier.objects.filter(agent_version=track.version, certificate=None)
    return waiting.filter(basis=statement.basis(track)).first()


def sign_certificate(
    version_id: int, *, seen: str | None = None, password: str, actor: User, reason: str
) -> Certificate | None:
    """`seen` is the basis of the statement that the signer read. Returns None until both have signed."""
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        standing = standing_of(version_id)
        standing.require(TO_CERTIFY)
        track, statement = standing.track, Statement.of(standing)
        if seen not in (None, statement.basis(track)):
            raise Refusal(
                "certificate.stale", msg("The evidence changed meanwhile. Read the statement again.")
            )
        dossier = open_dossier(track, statement)
        if dossier is None:
            dossier = Dossier(
                agent_version=track.version, statement=statement.to_json(), basis=statement.basis(track)
            )
            change.save_all([dossier], action="dossier.opened", subject=track.version)
        if signatures_of(dossier).filter(signer=actor).exists():
            raise Refusal(
                "certificate.second_person",
                msg("You have signed. The second signature must be another person's."),
            )
        sign(change, dossier, signer=signer, meaning=msg("Certified that all five stages hold"))
        return _issue(change, dossier) if signatures_of(dossier).count() == SIGNERS else None


def _issue(change: Change, dossier: Dossier) -> Certificate:
    head, now = LedgerEntry.objects.latest("seq"), timezone.now()
    certified = Certified(
        **dict(Statement.model_validate_json(dossier.statement)),
        signatures=tuple(map(Signatory.of, signatures_of(dossier))),
        ledger_seq=head.seq,
        ledger_head=head.hash,
        issued_at=now,
        expires_at=now + VALID_FOR,
    )
    certificate = Certificate(
        dossier=dossier,
        file=seal(certified.dump()),
        ledger_seq=head.seq,
        issued_at=now,
        expires_at=certified.expires_at,
    )
    change.save(certificate, action="certificate.issued", version=certified.version)
    return certificate


def export_certificate(certificate: Certificate, *, actor: User) -> bytes:
    """The file cannot show a revocation, so a revoked one is not handed out."""
    if certificate.revoked_by:
        raise Refusal(
            "certificate.revoked", msg("This certificate was revoked by a later class A failure or rollback.")
        )
    with audited(actor=actor, reason="Export requested") as change:
        change.log("certificate.exported", subject=certificate)
    return certificate.file.encode()
