"""The solver's figures, beside its peers'. All times are CPU time."""
