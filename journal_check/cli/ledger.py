"""The files that this run has touched, for whatever stops it half way."""

drafts: set[str] = set()  # Half written.
written: list[str] = []  # The names of those that are whole.


def written_so_far() -> str:
    return f"already written: {', '.join(dict.fromkeys(written))}"
