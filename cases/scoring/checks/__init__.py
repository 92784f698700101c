"""One file for each kind of check. Importing this package registers them."""

from cases.scoring.checks.accepted import AcceptedCheck
from cases.scoring.checks.citation import CitationCheck
from cases.scoring.checks.contains import ContainsCheck
from cases.scoring.checks.declines import DeclinesCheck
from cases.scoring.checks.exact import ExactCheck
from cases.scoring.checks.facts import IdentifiersCheck, NameCheck, QuantityCheck, StateCheck
from cases.scoring.checks.forbidden import ForbiddenCheck
from cases.scoring.checks.json_schema import JsonSchemaCheck
from cases.scoring.checks.key_points import KeyPointsCheck, StepsCheck
from cases.scoring.checks.manual import ManualCheck
from cases.scoring.checks.pattern import PatternCheck
from cases.scoring.checks.procedure import ProcedureCheck
from cases.scoring.checks.refusal import RefusalCheck
from cases.scoring.checks.similarity import SimilarityCheck
from cases.scoring.checks.structure import StructureCheck
from cases.scoring.checks.warning import WarningCheck

__all__ = [
    "AcceptedCheck",
    "CitationCheck",
    "ContainsCheck",
    "DeclinesCheck",
    "ExactCheck",
    "ForbiddenCheck",
    "IdentifiersCheck",
    "JsonSchemaCheck",
    "KeyPointsCheck",
    "ManualCheck",
    "NameCheck",
    "PatternCheck",
    "ProcedureCheck",
    "QuantityCheck",
    "RefusalCheck",
    "SimilarityCheck",
    "StateCheck",
    "StepsCheck",
    "StructureCheck",
    "WarningCheck",
]
