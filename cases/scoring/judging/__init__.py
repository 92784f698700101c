"""What a judge is asked, and what its reply shows. The model reads, and this code decides."""

from cases.scoring.judging.brief import PROMPT, Brief, briefs_for, is_judgeable
from cases.scoring.judging.opinion import Opinion, PointRead, conclude

__all__ = ["PROMPT", "Brief", "Opinion", "PointRead", "briefs_for", "conclude", "is_judgeable"]
