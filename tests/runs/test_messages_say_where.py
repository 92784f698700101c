import pytest

from agents.versions import find_version
from audit import people, projects
from audit.messages import BadInput
from cases.authoring.files import read_cases
from cases.scoring import grade
from cases.values import Reply
from runs.reports.records import ResultRecord
from runs.reports.terminal import results_table


def test_a_row_without_a_key_is_named_by_its_question():
    case = read_cases(b"question,expected\nWhat is the RF power?,1500 W\n", "cases.csv").rows[0].case
    reply = Reply(text="1400 W")

    assert "RF power" in results_table([ResultRecord.graded(case, reply, grade(case, reply), "")])


def test_among_several_projects_an_unknown_version_names_the_one_that_was_searched(db):
    projects.add_project("litho", actor=people.local_account(), reason="Test")

    with pytest.raises(BadInput, match="in the project default"):
        find_version("etch@1")
