"""The order of a set follows addresses and the hash seed, so no grade may depend on it."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from cases.scoring import Grader
from cases.scoring.claims import Claim, Mention
from cases.scoring.reading import Clause, Token
from tests.benchmarks.verdicts import ROWS, read_labelled


def grades(direction):
    places = {}

    def by_first_use(item):
        place, _kept_alive = places.setdefault(id(item), (len(places) + 2, item))
        return direction * place

    for kind in (Token, Clause, Claim, Mention):
        kind.__hash__ = by_first_use
    grader = Grader()
    return {
        (path.stem, row.case.key): repr(grader.grade(row.case, row.reply))
        for path in ROWS[:2]
        for row in read_labelled(path, grader)
    }


def test_no_grade_follows_the_order_of_a_set(monkeypatch):
    seen = []
    for seed, direction in (("1", 1), ("2", -1)):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seen.append(process.submit(grades, direction).result())

    assert seen[0] == seen[1]
