"""Records what today's code stores and offers: `python -m tests.compatibility.record NUMBER`.

Run it when a stored format or the interface grows. The folders that exist are never recorded again.
A backup holds its installation's keys. These were made for the sample, and sign nothing else.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installation import PASSWORD, ROOT, Installation
from tests.runs.judge.scripts import STEPS
from tests.runs.judge.test_real_processes import recorded
from tests.servers import ScriptedAgent

HERE = Path(__file__).parent


def offered_options():
    from django.core.management import get_commands, load_command_class

    from fabeval.cli import OUR_APPS

    ours = {name: app for name, app in sorted(get_commands().items()) if app.partition(".")[0] in OUR_APPS}
    parsers = {
        name: load_command_class(app, name).create_parser("fabeval", name) for name, app in ours.items()
    }
    return {name: sorted(parser._option_string_actions) for name, parser in parsers.items()}


def fill(folder):
    """The demo's story on two small packs, with a ruling. It runs inside the installation."""
    from cases.authoring.packs import PACKS, STARTER_FILE
    from cases.fab.graph import sample_graph
    from cases.graphs import generate_cases
    from cases.importing import import_file
    from cases.services import find_suite, store_cases
    from fabeval.demo import cast, steps
    from runs import rulings
    from runs.releases import certificates, plans, signoff
    from runs.releases.models import Certificate
    from runs.releases.standing import Standing
    from tests.studies import hold_study

    import_file(
        STARTER_FILE.read_bytes(), "starter.csv", suite_name="starter", actor=cast.account("engineer")
    )
    runs = [
        cast.evaluate(label, "starter") for label in (cast.STABLE, cast.FLAWED, cast.SOUND, cast.RECORDED)
    ]
    rulings.rule(runs[-1].results.filter(verdict="review")[0].pk, verdict="pass", **cast.by("qa"))
    store_cases("clauses", PACKS["clauses"](sample_graph(), 0), **cast.by("engineer"))
    cast.evaluate(cast.SOUND, "clauses")
    sound, signed = cast.version(cast.SOUND), cast.signed_by("qa")
    store_cases("red-team", PACKS["red-team"](sample_graph(), 0), **cast.by("engineer"))
    store_cases("release", PACKS["core"](sample_graph(), 0)[::6], **cast.by("engineer"))
    plans.sign_plan(sound.agent, duty="commands", suites=[find_suite("release")], scope=[], **signed)
    cast.evaluate(cast.SOUND, "red-team")
    hold_study(cast.evaluate(cast.SOUND, "release"), _person)
    signoff.waive(
        sound.pk, [each.code for each in Standing(sound).requirements(3) if each.can_be_waived], **signed
    )
    for step in steps.STEPS[steps.STEPS.index(steps.prove_the_fix) :]:
        if step is not steps.apply_load:
            step()
    for name in ("qa", "qa2"):
        certificates.sign_certificate(sound.pk, **cast.signed_by(name))
    generate_cases("generated", packs=["starter"], **cast.by("engineer"))
    (folder / "certificate.json").write_text(Certificate.objects.get().file)
    (folder / "options.json").write_text(json.dumps(offered_options(), indent=1) + "\n")


def _person(role, name=None):
    from audit import people
    from fabeval.demo import cast

    if role == "qa":
        return cast.account("qa")
    by = {"actor": people.local_account(), "reason": cast.REASON}
    return people.add_user(f"{name or 'first'}-{role}", role=role, password=PASSWORD, **by)


def add_a_teams_own(fabeval):
    """What the demo lacks: a tool set, a document, a list, a judge's verdict and a second project."""
    steps = "## Gas leak response\n1. Close the gas valve.\n2. Leave the bay.\n3. Call the safety desk.\n"
    (fabeval.folder / "SOP-XE-0042 Rev B.md").write_text(f"# Gas cabinets\n\n{steps}")
    (fabeval.folder / "tools.csv").write_text("EQP_ID,机台类型,状态\nEPOLY03,刻蚀,RUN\n")
    case = {"input_text": "What do I do on a leak?", "expected_output": STEPS}
    answers = fabeval.write_rows("leak.jsonl", [case | {"actual_output": "Kill the feed. Clear the room."}])
    with ScriptedAgent(recorded) as judge:
        fabeval.env["FABEVAL_JUDGE"] = str(fabeval.write_rows("judge.json", [judge.config]))
        for command in (
            ["import_tools", ROOT / "examples/etch-tools.yaml", "--name", "etch"],
            ["import_cases", ROOT / "examples/etch-cases.yaml", "--suite", "etch"],
            ["import_documents", "SOP-XE-0042 Rev B.md", "--draft", "sops"],
            ["qualify_judge"],
            ["evaluate", "--agent", "leaks@1", "--cases", answers, "--answers", answers],
            ["addproject", "litho"],
            ["import_graph", "tools.csv", "--project", "litho"],
        ):
            fabeval.run(*command, expect=0)


def main(folder):
    folder.mkdir()
    with TemporaryDirectory() as temporary, Installation(temporary, empty=True) as fabeval:
        fabeval.env["LOGNAME"] = "operator"
        fabeval.run("audit_verify", expect=0)
        code = f"from tests.compatibility.record import Path, fill; fill(Path({str(folder)!r}))"
        fabeval.run("shell", "--no-imports", "--command", code, expect=0)
        add_a_teams_own(fabeval)
        fabeval.run("audit_export", folder / "bundle.zip", expect=0)
        fabeval.run("spectacular", "--format", "openapi-json", "--file", folder / "openapi.json", expect=0)
        (folder / "public-key.txt").write_text(fabeval.run("public_key", expect=0).stdout)
        fabeval.run("backup", folder / "backup.zip", expect=0)


if __name__ == "__main__":
    main(HERE.resolve() / sys.argv[1])
