"""Growth is never refused, and a revision is never missed."""

import json
import random
import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest
import yaml
from studies import (
    COMMAND,
    RARE,
    TEN,
    cases,
    counts,
    found,
    git,
    journal,
    quiet_at,
    run,
    words,
    write,
)

import journal_check
from journal_check.record import rows as sealed_rows
from journal_check.report.formats import FORMATS

FIRST_DAY = date(2024, 1, 1)


def checked():
    return journal_check.check("study.yaml").journals[0]


def edit(old, new, file="study.yaml"):
    text = Path(file).read_text("utf-8")
    assert old in text
    write(file, text.replace(old, new))


@dataclass
class Row:
    series: str
    day: int
    event: int | None
    warning: int | None
    site: str


class Study:
    """A made-up study that can grow, be revised, and be saved in many ways."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.kind = ("grid", "times", "ids", "plain")[seed % 4]
        self.names = "ABC"[: self.dice.randint(1, 3)]
        self.rows, self.days, self.file = [], 0, "cases.csv"
        self.grow()
        self.rows[0] = replace(self.rows[0], event=None)  # So that its gap never empties.
        coverage = {
            "grid": f"from: {FIRST_DAY}, to: {FIRST_DAY}, every: 1d, series: [{', '.join(self.names)}]",
            "times": f"from: {FIRST_DAY}, to: {FIRST_DAY}, expected: 100000",
        }.get(self.kind, "expected: 100000")
        absent = "" if self.kind == "grid" else ", {kind: absent, cases: unknown, reason: To come}"
        text = journal(
            counts=None,
            data="{path: cases.csv, series: ticker}",
            coverage=f"{{population: Bars, {coverage}}}",
            gaps=f"[{{kind: unknown, cases: 999, reason: Not known}}{absent}]",
            groups="{north: {where: {site: north}}}",
        )
        write("study.yaml", text)
        self.save()

    @property
    def options(self):
        return ("--to", "last") if self.kind in ("grid", "times") else ()

    def grow(self):
        dice, more = self.dice, self.dice.randint(4, 8)
        for row in self.rows[1:]:
            if dice.random() < 0.5:
                row.event, row.warning = (
                    dice.randint(0, 1) if x is None else x for x in (row.event, row.warning)
                )
        for day in range(self.days, self.days + more):
            for name in self.names:
                event, warning = dice.choices([0, 1, None], [4, 4, 2], k=2)
                self.rows.append(Row(name, day, event, warning, dice.choice(["north", "south"])))
        self.days += more

    def revise(self):
        """What `changed` must then hold."""
        dice = self.dice
        known = [row for row in self.rows if None not in (row.event, row.warning)]
        row, how = dice.choice(known), dice.choice(["flip", "blank", "swap", "move"])
        field, name = dice.choice([("event", "labels"), ("warning", "warnings")])
        if how == "move":
            row.site = "north" if row.site == "south" else "south"
            return "selection"
        others = [other for other in known if getattr(other, field) != getattr(row, field)]
        if how == "swap" and others:
            setattr(dice.choice(others), field, getattr(row, field))
        setattr(row, field, None if how == "blank" else 1 - getattr(row, field))
        return name

    def save(self):
        dice, rows = self.dice, list(self.rows)
        if self.kind in ("grid", "times"):
            dice.shuffle(rows)
        elif dice.random() < 0.5:
            rows.sort(key=lambda row: row.series)
        said = dice.choice([(0, 1), ("no", "yes"), ("FALSE", "TRUE")])
        frame = pd.DataFrame(
            {
                "ticker": [row.series for row in rows],
                "date": [str(FIRST_DAY + timedelta(row.day)) for row in rows],
                "event": [None if row.event is None else str(said[row.event]) for row in rows],
                "warning": [
                    None if row.warning is None else str(said[row.warning]) for row in rows
                ],
                "site": [row.site for row in rows],
            }
        )
        if self.kind == "ids":
            frame["id"] = frame.ticker + frame.date
        old, self.file = self.file, dice.choice(["cases.csv", "cases.parquet"])
        edit(old, self.file)
        if self.file.endswith("csv"):
            frame.to_csv(self.file, index=False, sep=dice.choice(",;"))
        else:
            frame.to_parquet(self.file)


@pytest.mark.parametrize("seed", range(16))
def test_random_histories(command, seed):
    study = Study(seed)
    assert "sealed" in command("update", "--seal", *study.options).out
    recorded = []
    for _ in range(5):
        change = study.revise() if study.dice.random() < 0.4 else None
        if not change:
            study.grow()
        study.save()
        assert ("unrecorded-change" in {each.check for each in checked().findings}) == bool(change)
        before, result = Path("study.yaml").read_bytes(), command("update", *study.options)
        assert ("nothing was written" in result.out) == bool(change), result.out
        if change:
            assert (result.status, Path("study.yaml").read_bytes()) == (1, before)
            command("update", *study.options, "--because", "A made-up reason")
            recorded.append((change,))
        assert [revision.changed for revision in checked().revisions] == recorded
        assert checked().seal.since is not None


def days(**answers):
    """For each series, a day's event and warning; ? is unknown, and - is no row."""
    rows = (
        f"{name},{FIRST_DAY + timedelta(day)},{','.join(pair).replace('?', '')}\n"
        for name, pairs in answers.items()
        for day, pair in enumerate(pairs.split())
        if pair != "-"
    )
    write("cases.csv", "series,date,event,warning\n" + "".join(rows))


@pytest.fixture
def sealed(command):
    coverage = "{population: Days, from: 2024-01-01, to: 2024-01-04, every: 1d, series: [A, B]}"
    gaps = "\n  - {kind: unknown, cases: 2, reason: Recent}  # Mine"
    write(
        "study.yaml",
        journal((2, 1, 1, 2), coverage=coverage, gaps=gaps, rule="A spring", title="Springs"),
    )
    days(A="11 01 00 ?1", B="11 10 00 ?0")
    assert command("update", "--seal").status == 0


@pytest.mark.usefixtures("sealed")
def test_a_late_series_costs_one_gap_which_goes_by_itself(command):
    days(A="11 01 00 11 00 ?0", B="11 10 00 ?0")
    before, result = Path("study.yaml").read_text(), command("update", "--to", "last")
    assert (result.status, Path("study.yaml").read_text()) == (1, before)
    gap = "- {kind: absent, cases: 2, reason: TODO, where: {series: B, time: {from: 2024-01-05, to: 2024-01-06}}}"
    assert gap in " ".join(result.out.split())
    edit("# Mine", f"# Mine\n  {gap.replace('TODO', 'Late')}")
    assert command("update", "--to", "last").status == 0
    days(A="11 01 00 11 00 00 ?0", B="11 10 00 00 01 11 ?0")
    assert command("update", "--to", "last").status == 0
    report = checked()
    assert ([gap.kind for gap in report.gaps], report.revisions, report.seal.since.cells) == (
        ["unknown"],
        (),
        (2, 0, 1, 3),
    )
    assert "# Mine" in Path("study.yaml").read_text()


@pytest.mark.usefixtures("sealed")
def test_an_absent_gap_among_old_rows_can_be_filled(command):
    days(A="11 01 00 ?1 - 00", B="11 10 00 ?0 00 00")
    edit("# Mine", "\n  - {kind: absent, cases: 1, reason: Lost}")
    assert command("update", "--to", "last").status == 0
    days(A="11 01 00 ?1 11 00", B="11 10 00 ?0 00 00")
    assert (command("update").status, checked().revisions) == (0, ())


@pytest.mark.usefixtures("sealed")
@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("rebounds", "falls", ("event",)),
        ("A spring", "A dip", ("rule",)),
        ("population: Days", "population: Some days", ("selection",)),
        (
            "# Mine",
            "\n  - {kind: excluded, cases: 2, reason: Odd, where: {time: 2024-01-02}}",
            ("selection",),
        ),
        ("title: Springs", "title: Dips\nclaims: {ppv: 2/3}", None),
        ("reason: Recent", "reason: Too recent", None),
        ("The price rebounds", '"The  price rebounds"', None),
    ],
)
def test_which_edits_are_revisions(command, old, new, changed):
    edit(old, new)
    assert ("unrecorded-change" in {each.check for each in checked().findings}) == bool(changed)
    assert command("update", "--because", "Why not").status == 0
    assert [(each.changed, each.was.cells) for each in checked().revisions] == (
        [(changed, (2, 1, 1, 2))] if changed else []
    )


@pytest.mark.usefixtures("sealed")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("last=2", "last=3"),
        ("version: 1", "version: 2"),
        ("  check:", "  chek:"),
        ("seal:", "seal: 5\nnotes:"),
    ],
)
def test_a_damaged_seal_is_a_finding(command, old, new):
    edit(old, new)
    before = Path("study.yaml").read_text()
    assert [each.check for each in checked().findings] == ["invalid-field"]
    assert (command("update", "--seal").status, Path("study.yaml").read_text()) == (1, before)


@pytest.mark.usefixtures("sealed")
def test_every_format_shows_the_record(command):
    days(A="11 00 00 ?1", B="11 10 00 ?0")
    assert "may look ahead" in words(checked())
    assert '--because "REASON"' in command("update").out
    command("update", "--because", "A bug: <b>ours</b>")
    days(A="11 00 00 11", B="11 10 00 ?0")
    command("update")
    for language in ("en", "ru"):
        report = journal_check.check(language=language)
        for name in set(FORMATS) - {"json"}:
            page = " ".join(re.sub(r"</?text[^<>]*>", "", report.render(name)).split())
            assert all(part in page for part in ("A bug", "TP 1, FN 0")), name
    (written,) = json.loads(report.render("json"))["journals"]
    assert (written["seal"]["since"]["total"], written["revisions"][0]["changed"]) == (
        1,
        ["warnings"],
    )


@pytest.mark.parametrize(("most", "status"), [(3, 0), (2, 1)])
def test_past_its_size_a_seal_forgets_unknown_rows_in_the_middle(
    command, monkeypatch, most, status
):
    monkeypatch.setattr(sealed_rows, "MOST_RUNS", most)
    write(
        "study.yaml",
        journal((0, 0, 0, 2), expected=5, gaps="[{kind: unknown, cases: 3, reason: Late}]"),
    )
    days(A="?0 00 ?0 00 ?0")
    command("update", "--seal")
    days(A="?0 00 00 00 ?0")
    assert command("update").status == status


@pytest.mark.parametrize(
    ("order", "passes"),
    [(lambda rows: rows[::-1], True), (lambda rows: ["new,0,0\n", *rows], False)],
)
def test_rows_with_ids_may_be_reordered_but_none_put_among_them(check, command, order, passes):
    check()
    command("update", "--seal")
    header, *rows = cases().splitlines(True)
    write("cases.csv", header + "".join(order(rows)))
    assert ("unrecorded-change" not in {each.check for each in checked().findings}) == passes


def test_with_no_seal_a_falling_cell_needs_a_real_reason(check, command):
    check(
        journal(RARE, gaps="[{kind: absent, cases: unknown, reason: Off}]"),
        cases((90, 10, 5, 9405)),
    )
    assert [
        command("update", *more).status
        for more in ((), ("--because", "TBD"), ("--because", "Night shifts"))
    ] == [1, 2, 0]
    assert [(each.changed, each.was.fp) for each in checked().revisions] == [(("counts",), 495)]


def test_a_definition_may_be_saved_in_another_unicode_form(check, command):
    check(journal(event="Caf\u00e9"))
    command("update", "--seal")
    edit("\u00e9", "e\u0301")
    assert found(checked()) == []


def test_external_data_is_not_sealed(check, command):
    check(journal(data="{path: cases.csv, external: true}"))
    assert (command("update", "--seal").status, checked().seal) == (1, None)


def test_the_hook_stops_an_old_label_that_changes_with_its_counts(check, command):
    check()
    command("update", "--seal")
    git("init", "-q")
    write(
        ".git/hooks/pre-commit",
        f"#!/bin/sh\nexec {COMMAND} --changed $(git diff --cached --name-only)\n",
    )
    run("chmod", "+x", ".git/hooks/pre-commit")
    git("add", ".")
    assert git("commit", "-m", "First").returncode == 0
    edit("c4,0,1", "c4,1,1", "cases.csv")
    edit(counts(*TEN), counts(3, 1, 2, 4))
    assert [name.split()[0] for name in found(checked())] == ["unrecorded-change"]
    refused = git("commit", "-am", "Second")
    assert (refused.returncode, "unrecorded-change" in refused.stderr) == (1, True)


LAYOUTS = {
    "CRLF and a BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no last line end": lambda text: text.rstrip(),
    "comments at the end": lambda text: text + "\n# The end\n",
    "a block of text last": lambda text: text + "notes: |\n  One\n  # Two\n\n  Three\n",
    "markers": lambda text: f"---\n{text}...\n",
    "indented": lambda text: "".join(f"    {line}" for line in text.splitlines(True)),
    "in braces": lambda text: "{" + ",\n ".join(text.splitlines()) + "}\n",
    "an empty list": lambda text: "revisions: []  # None yet\n" + text,
    "an empty key": lambda text: "revisions:\n" + text,
    "as PyYAML writes it": lambda text: yaml.safe_dump(yaml.safe_load(text)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_record_is_kept_in_any_layout(check, command, layout):
    gaps = "[{kind: unknown, cases: 1, reason: Late}]"
    check(LAYOUTS[layout](journal(expected=11, gaps=gaps)), cases() + "u,,0\n")
    assert command("update", "--seal").status == 0
    for number, rows in enumerate([cases((3, 1, 2, 4)), cases((4, 1, 1, 4))], 1):
        write("cases.csv", rows + "u,0,0\n")
        done = command("update", "--because", f"Reason {number}: it's #{number}")
        assert (done.status, len(checked().revisions), checked().gaps) == (0, number, ()), done.out
    assert checked().revisions[-1].reason == "Reason 2: it's #2"
    write(
        "study.yaml",
        yaml.safe_dump(yaml.safe_load(Path("study.yaml").read_text("utf-8-sig")), width=30),
    )
    assert found(checked()) == []


@pytest.mark.parametrize(
    ("coverage", "old", "new", "to"),
    [
        (
            "from: 2024-01-01, to: 2024-02-29, every: 1mo",
            ["2024-01-31", "2024-02-29"],
            ["2024-03-28"],
            "2024-03-28",
        ),
        (
            "from: 2024-01-01, to: 2024-01-14, every: 1w",
            ["2024-01-05", "2024-01-12"],
            ["2024-01-19"],
            "2024-01-19",
        ),
        (
            "from: 2024-03-31 00:00, to: 2024-03-31 01:00, every: 1h, timezone: Europe/Berlin",
            ["2024-03-31 00:00", "2024-03-31 01:00"],
            ["2024-03-31 03:00"],
            "2024-03-31 03:00",
        ),
        (
            "from: 2024-01-01, to: 2024-01-01, every: 12h",
            ["2024-01-01 00:00", "2024-01-01 12:00"],
            ["2024-01-02 00:00"],
            "2024-01-02 00:00",
        ),
    ],
)
def test_to_last_on_any_grid(check, command, coverage, old, new, to):
    check(*quiet_at(old, coverage))
    command("update", "--seal")
    write("cases.csv", quiet_at(old + new, coverage)[1])
    assert (command("update", "--to", "last").status, checked().seal.since.total) == (0, 1)
    assert f"to: {to}," in Path("study.yaml").read_text()


@pytest.mark.parametrize(
    ("times", "is_growth"),
    [
        ("01 03 03 05 06", True),
        ("06 05 03 03 01", True),
        ("01 03 03 05 05", True),
        ("01 02 03 03 05", False),
        ("01 03 05 06 07", False),
        ("01 03 03 03 05", False),
    ],
)
def test_with_no_grid_new_rows_belong_at_the_end(check, command, times, is_growth):
    coverage = "from: 2024-01-01, to: 2024-01-31, expected: 4"
    check(*quiet_at([f"2024-01-{day}" for day in ["01", "03", "03", "05"]], coverage))
    command("update", "--seal")
    edit("expected: 4", "expected: 5")
    write("cases.csv", quiet_at([f"2024-01-{day}" for day in times.split()], coverage)[1])
    assert (command("update").status == 0) == is_growth


def test_a_threshold_that_moves_is_a_revision_and_a_score_that_keeps_its_answer_is_not(
    check, command
):
    rows = "event,score\n1,0.9\n1,0.4\n0,0.6\n0,0.1\n"
    check(journal((1, 1, 1, 1), rule="{score: score, at_least: 0.5}"), rows)
    command("update", "--seal")
    write("cases.csv", rows.replace("0.9", "0.95"))
    edit("0.5}", "0.50}")
    assert found(checked()) == []
    edit("0.50}", "0.7}")
    command("update", "--because", "Fewer false alarms")
    assert [each.changed for each in checked().revisions] == [("rule", "warnings")]
