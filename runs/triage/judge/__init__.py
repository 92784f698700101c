"""The optional judge. It suggests verdicts, and decides once it has qualified."""
