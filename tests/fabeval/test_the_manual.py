"""The docs' commands run, their options exist, and their links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class

from tests.installation import PASSWORD, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text())


def commands(script):
    return [
        line for line in script.replace("\\\n", " ").splitlines() if line.startswith(("fabeval ", "echo "))
    ]


def run_in_a_shell(installation, lines):
    folder = installation.folder / "bin"
    folder.mkdir()
    (folder / "fabeval").write_text(f'#!/bin/sh\nexec {shlex.join(installation.command())} "$@"\n')
    (folder / "fabeval").chmod(0o755)
    done = subprocess.run(
        ["sh", "-exc", "\n".join(lines)],
        env=installation.env | {"PATH": os.pathsep.join([str(folder), os.environ["PATH"]])},
        cwd=installation.folder,
        input=PASSWORD,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("page", ["docs/tutorial.md", "docs/tutorial.zh.md"])
def test_the_tutorial_leads_from_a_spreadsheet_to_a_decision(page, installation):
    (installation.folder / "cases.csv").write_text(*blocks(page, "csv"))
    (installation.folder / "my_agent.py").write_text(*blocks(page, "python"))
    *steps, serve = commands(blocks(page, "sh")[1])

    assert "2 passed" in run_in_a_shell(installation, steps)
    assert serve == "fabeval serve"


def test_the_tour_of_the_command_line_runs(installation):
    run_in_a_shell(installation, commands(blocks("docs/reference/api.md", "sh")[0]))

    assert (installation.folder / "audit.zip").exists()


@each_page
def test_every_command_and_option_exists(page):
    inline = re.findall(r"`(fabeval [a-z_]+[^`]*)`", page.read_text())
    for line in [*inline, *(line for script in blocks(page, r"(?:sh|bash)") for line in commands(script))]:
        if line.startswith("fabeval ") and (name := line.split()[1]) != "help":
            usage = (
                load_command_class(get_commands()[name], name).create_parser("fabeval", name).format_help()
            )
            assert [option for option in re.findall(r"(?<= )--[a-z-]+", line) if option not in usage] == []


@each_page
def test_every_link_and_named_file_exists(page):
    text = page.read_text()
    links = [page.parent / target for target in re.findall(r"\]\((?!http)([^)#]+)", text)]
    named = re.findall(r"`((?:audit|cases|agents|runs|tests|examples)/[\w/]+\.\w+)`", text)

    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", text):
        headings = re.findall(r"(?m)^#+ (.+)", (page.parent / (target or page.name)).read_text())
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    assert [path for path in [*links, *(ROOT / name for name in named)] if not path.exists()] == []


def test_the_public_python_api_needs_no_django():
    table = (ROOT / "docs/reference/api.md").read_text().partition("## Python")[2]
    rows = re.findall(r"(?m)^\| `([\w.]+)` \| (.*?) \|", table)
    imports = [f"from {module} import {', '.join(re.findall('`(.+?)`', names))}" for module, names in rows]
    script = "\n".join([*imports, "import sys", "assert 'django' not in sys.modules"])

    assert len(imports) >= 4
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
