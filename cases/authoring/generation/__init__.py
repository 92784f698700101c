"""Cases from a knowledge graph, and their upkeep when the graph changes."""

from cases.authoring.generation.causes import root_causes
from cases.authoring.generation.core import generate
from cases.authoring.generation.edges import edge_inputs
from cases.authoring.generation.recall import dialogs
from cases.authoring.generation.red_team import red_team_cases
from cases.authoring.generation.touched import Coverage, coverage
from cases.authoring.generation.upkeep import Outdated, outdated

__all__ = [
    "Coverage",
    "Outdated",
    "coverage",
    "dialogs",
    "edge_inputs",
    "generate",
    "outdated",
    "red_team_cases",
    "root_causes",
]
