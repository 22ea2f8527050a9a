"""`update` changes what has gone stale, and nothing else."""

import random
import re
import shutil
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from studies import SAMPLES, cases, counts, found, git, journal, run, words, write

import journal_check
from journal_check.counting.flow import declared_whole
from journal_check.pipeline import examine
from journal_check.repository.discover import Target
from journal_check.stats.table import CELLS

OLD, NEW = (20, 5, 30, 145), (27, 6, 41, 1126)


@pytest.fixture
def update(command):
    def update(text, *options, cells=NEW, rows=None, **files):
        for name, content in {
            "study.yaml": text,
            "cases.csv": rows or cases(cells),
            **files,
        }.items():
            write(name, content)
        done = command("update", *options)
        done.journal = Path("study.yaml").read_bytes().decode()
        return done

    return update


def stale(**keys):
    return journal(OLD, sum(NEW), **keys)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("precision: 40%", "precision: 40%"),
        ("precision: 40.0%", "precision: 39.7%"),
        ('recall: "0,80"', 'recall: "0,82"'),
        ("recall: .8", "recall: .82"),
        ("precision: 2/5", "precision: 27/68"),
        ("npv: 97%", "npv: 99%"),
        ("lr_plus: 4.7", "lr_plus: 23.3"),
        ("precision: 41.0%", "precision: 41.0%"),  # It was false.
        (
            "ppv: {value: 0.400, interval: [0.276, 0.538]}",
            "ppv: {value: 0.397, interval: [0.289, 0.516]}",
        ),
        (
            "ppv: {value: 0.400, interval: [26.4%, 54.8%]}",
            "ppv: {value: 0.397, interval: [28.0%, 52.3%]}",
        ),
        ("ppv: {value: 0.400, interval: [0.1, 0.9]}", "ppv: {value: 0.400, interval: [0.1, 0.9]}"),
    ],
)
def test_a_claim(update, before, after):
    assert update(stale(claims=f"{{{before}}}")).journal == journal(NEW, claims=f"{{{after}}}")


def test_none_and_all_gain_digits_or_become_undefined(update):
    text = journal((0, 0, 0, 9), 1001, claims="{fpr: 0%, recall: undefined, lr_plus: undefined}")
    assert (
        "{fpr: 0.1%, recall: undefined, lr_plus: undefined}"
        in update(text, cells=(0, 0, 1, 1000)).journal
    )


def test_a_write_up_is_never_edited(update):
    note = "Pre-registered: a recall of 80%.\n\nPPV was 40.0%.\n"
    done = update(stale(quoted_in="a.md"), **{"a.md": note})
    assert (done.status, done.journal) == (1, journal(NEW, quoted_in="a.md"))
    assert (Path("a.md").read_text(), "write 39.7" in done.out) == (note, True)


@pytest.mark.parametrize(
    ("text", "extra", "says"),
    [
        (journal(OLD), "", "are expected"),
        (stale(), "c1,0,0\n", "cannot be counted"),
        (journal(OLD, sum(NEW) + 1), "u,,0\n", "in no gap"),
        (
            journal(OLD, sum(NEW) + 2, gaps="[{kind: unknown, cases: 1, reason: Late}]"),
            "u,,0\nv,,0\n",
            "would grow from 1 to 2",
        ),
        (stale(counts="&a " + counts(*OLD), notes="*a"), "", "alias"),
    ],
)
def test_when_nothing_is_written(update, text, extra, says):
    text += "quoted_in: a.md\n"
    done = update(text, rows=cases(NEW) + extra, **{"a.md": "PPV 40.0%"})
    assert (done.status, done.journal, Path("a.md").read_text()) == (1, text, "PPV 40.0%")
    assert says in done.out.splitlines()[0]


def test_a_gap_may_shrink(update):
    def text(cells, size):
        return journal(
            cells, sum(NEW) + 1, gaps=f"[{{kind: unknown, cases: {size}, reason: Late}}]"
        )

    assert update(text(OLD, 9), rows=cases(NEW) + "u,,0\n").journal == text(NEW, 1)


@pytest.mark.parametrize(
    "written",
    ["", "counts:\n", "counts: {}\n", "counts: {tp: , fn: x,}\n", "counts:\n  tp: 1  # Hits.\n\n# End.\n",
     "groups:\n  x:\n", "groups:\n  x: &a\n    where: {id: c1}\ntitle: T", "groups: {x: {where: {id: c1}}}\n"],
)  # fmt: skip
def test_required_counts_are_added(update, written):
    done = update(journal(NEW, counts=None) + written, rows=cases(NEW, group="x"))
    assert done.status == 0, done.out
    assert re.findall("#.*", done.journal) == re.findall("#.*", written)


def test_a_hint_names_update_only_where_it_would_do(check):
    assert "journal-check update" in words(check(stale(), cases(NEW)))
    assert "journal-check update" not in words(check(journal(OLD), cases(NEW)))


def test_diff_writes_nothing_and_can_be_applied(update):
    done = update(stale(), "--diff")
    assert (done.status, done.journal) == (1, stale())
    write("patch", done.out)
    assert git("apply", "patch").returncode == 0
    assert found(journal_check.check()) == []


def test_a_new_month_of_bars_takes_one_command(command):
    bars = Path(shutil.copytree(SAMPLES / "wyckoff", "w"), "bars.csv")
    write("w/study.yaml", Path("w/study.yaml").read_text().replace("quoted_in: note.md\n", ""))
    days = [day for n in range(31) if (day := date(2025, 1, 1) + timedelta(n)).weekday() < 5]
    rows = [
        f"{name},{day},{90 + day.day % 7},99\n" for name in ("ALFA", "BETA", "GAMA") for day in days
    ]
    write(bars, bars.read_text() + "".join(rows))
    run(sys.executable, "w/label.py", bars, "w/cases.csv")
    assert command("update", "w").status == 1
    done = command("update", "w", "--to", "last")
    assert ("the seal is moved on" in done.out, "Left for you" in done.out) == (True, False)
    assert [finding.check for finding in journal_check.check("w").findings] == ["stale-cases"]


def styled(dice):
    """A journal in a random style, with a place for each number."""

    def mapping(items, depth):
        dice.shuffle(items := list(items))
        if depth < 0 or dice.random() < 0.4:
            return (
                " {" + dice.choice([", ", ",\n      "]).join(f"{k}:{v(-9)}" for k, v in items) + "}"
            )
        margin = " " * dice.choice([1, 2, 4]) + "    " * depth
        lines = (
            f"\n{margin}{k}:{v(depth + 1)}{dice.choice(['', '  # 😀 20, 40.0%'])}" for k, v in items
        )
        return dice.choice(["", " # Счёт"]) + "".join(lines)

    def scalar(name):
        anchor, quote = dice.choice(["", f"&{name} "]), dice.choice(["", "'", '"'])
        return lambda depth: f" {anchor}{quote}<{name}>{quote}"

    cells = [(dice.choice([name, name.upper()]), scalar(name)) for name in (*CELLS, "total")]
    claims = [
        ("precision", scalar("p")),
        ("recall", lambda depth: mapping([("value", scalar("r"))], depth)),
    ]
    lines = [
        *journal(NEW, counts=None, title="😀 Тест", notes="{a: &x [20], b: *x}").splitlines(),
        "counts:" + mapping(cells, 0),
        "claims:" + mapping(claims, 0),
    ]
    dice.shuffle(lines)
    text = (
        dice.choice(["", "\ufeff", "---\n"]) + "\n".join(lines) + dice.choice(["", "\n", "\n...\n"])
    )
    return text.replace("\n", dice.choice(["\n", "\r\n"]))


@pytest.mark.parametrize("seed", range(60))
def test_only_the_intended_spans_change(update, command, seed):
    template = styled(random.Random(seed))

    def filled(cells):
        tp, fn, fp, _ = cells
        values = dict(zip(CELLS, cells, strict=True))
        values |= {"total": sum(cells), "p": f"{tp / (tp + fp):.1%}", "r": f"{tp}/{tp + fn}"}
        return re.sub(r"<(\w+)>", lambda found: str(values[found[1]]), template)

    done = update(filled(OLD))
    assert (done.status, done.journal) == (0, filled(NEW))
    assert command("update").out.startswith("Nothing to update.")


def test_an_edit_that_would_move_another_value_is_refused(update):
    # A folded value takes its line end with it, so replacing it would join two keys.
    text = stale().replace(
        counts(*OLD), "\n  tp: >-\n    2\n    0\n  fn: 5\n  fp: 30\n  tn: 145\n  total: 200"
    )
    done = update(text)
    assert (done.status, done.journal, "cannot be edited safely" in done.out) == (1, text, True)


def test_groups_that_leave_a_case_out_are_not_summed():
    groups = f"{{a: {{where: {{id: [c1, c2]}}, counts: {counts(2, 0, 0, 0)}}}, b: {{where: {{id: c1}}, counts: {counts(1, 0, 0, 0)}}}}}"
    write("study.yaml", journal((2, 0, 0, 1), counts=None, groups=groups))
    write("cases.csv", cases((2, 0, 0, 1)))
    study = examine(Target(Path("study.yaml")))
    assert declared_whole(study.journal, study.journal.rules[0], study.recount) is None
