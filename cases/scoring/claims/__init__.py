"""What an answer says of a value: whose it is, and whether it is said to hold."""

from cases.scoring.claims.claim import Claim, Fit, Mention, claims_in
from cases.scoring.claims.rule import Objection, Rule
from cases.scoring.claims.subject import Subject

__all__ = ["Claim", "Fit", "Mention", "Objection", "Rule", "Subject", "claims_in"]
