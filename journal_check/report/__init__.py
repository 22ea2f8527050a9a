"""The report: one frozen model that every format reads, and the code that fills it."""
