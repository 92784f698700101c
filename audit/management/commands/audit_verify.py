from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import checkpoints, commands, keys
from audit.bundles.check import check_bundle
from audit.chain import Tampered
from audit.commands import Exit
from audit.display import say
from audit.ledger import adopted_up_to
from audit.messages import Message, msg
from audit.verify import verify_database


class Command(commands.Command):
    help = _("Check that no record was altered, removed or inserted: in the database, or in an export.")
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bundle", metavar="BUNDLE.zip", nargs="?", type=Path)
        parser.add_argument("--key", metavar="PUBLIC", help=_("the signer's public key, or a file with it"))
        parser.add_argument(
            "--checkpoints", metavar="FOLDER", type=Path, help=_("your own copy of the checkpoints")
        )

    def run(self, **options: Any) -> Exit:
        trusted = keys.trusted(options["key"])
        if options["bundle"] is None:
            return self._database(trusted, options["checkpoints"])
        try:
            return self._bundle(options["bundle"], trusted, options["checkpoints"])
        except Tampered as tampered:
            self._print(tampered.message)
            return Exit.FAILED

    def _database(self, trusted: list[str], folder: Path | None) -> Exit:
        commands.prepare_database()
        found = verify_database(trusted, folder)
        if found.problem:
            self._print(found.problem)
            return Exit.FAILED
        self._print(_intact(found.entries, found.head))
        self.tell(_vouched_for(found.checkpoint))
        if adopted := adopted_up_to():
            self.tell(
                msg("Entries up to %(seq)s predate the key, which took them as they were.", seq=adopted)
            )
        return Exit.PASSED

    def _bundle(self, path: Path, trusted: list[str], folder: Path | None) -> Exit:
        signed = checkpoints.read(trusted, folder) if folder and trusted else {}
        manifest = check_bundle(path, trusted, signed)
        self._print(_intact(manifest.counts.entries, manifest.head.hash))
        if manifest.scope:
            scope = ", ".join(f"{name} {value}" for name, value in manifest.scope.items())
            self._print(msg("It is a partial export: %(scope)s.", scope=scope))
        if manifest.counts.withheld:
            self._print(
                msg("Rows withheld until a blind study closes: %(count)s.", count=manifest.counts.withheld)
            )
        if not trusted:
            self._print(
                msg(
                    "Undecided: anyone could have signed it. Its key is %(key)s. "
                    "Give the one you expect with --key.",
                    key=manifest.public_key,
                )
            )
            return Exit.UNDECIDED
        self._print(msg("Signed with the key %(key)s.", key=manifest.public_key))
        if folder:
            within = (seq for seq in signed if manifest.after.seq <= seq <= manifest.head.seq)
            self.tell(_vouched_for(max(within, default=0)))
        return Exit.PASSED

    def _print(self, message: Message) -> None:
        self.stdout.write(commands.printable(say(message)))


def _intact(count: int, head: str) -> Message:
    return msg("Intact: %(count)s ledger entries, ending in %(head)s.", count=count, head=head)


def _vouched_for(seq: int) -> Message:
    if seq:
        return msg("Checkpoints vouch for the ledger up to entry %(seq)s.", seq=seq)
    return msg("No checkpoint vouches for it, so a ledger that was cut short or written anew would not show.")
