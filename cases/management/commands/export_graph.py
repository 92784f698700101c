import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.files import write_file
from audit.messages import BadInput, msg
from audit.people import local_account
from cases import graphs
from cases.models import GraphRevision


class Command(commands.Command):
    help = _("Write the current knowledge graph in a form that import_graph reads back unchanged.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--format", choices=graphs.GRAPH_FORMATS, help=_("by default the file's extension, or yaml")
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help=_("in place of standard output"))

    def run(self, **options: Any) -> None:
        path = options["output"]
        format = options["format"] or ("xlsx" if path and path.suffix.lower() == ".xlsx" else "yaml")
        if format == "xlsx" and not path and sys.stdout.isatty():
            raise BadInput("export.terminal", msg("A workbook cannot be shown here. Add --output FILE."))
        revision = GraphRevision.objects.first()
        if revision is None:
            self.tell(msg("No graph is stored. This is the sample fab, which is invented."))
        data = graphs.export_graph(revision, format, actor=local_account())
        if path:
            write_file(path, data)
        else:
            sys.stdout.buffer.write(data)
