"""The signed export of the ledger, and its check. The manual describes the format."""
