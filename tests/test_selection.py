"""Exclusions and groups that follow the outcome."""

import json
import random

import pytest
from scipy.stats import hypergeom
from studies import TEN, cases, counts, found, journal, labels

from journal_check.stats.odds import Rate, upper_tail

SUSPECT, LOPSIDED = "suspect-exclusion", "lopsided-gaps"


@pytest.fixture
def excluding(check):
    """The checks that fire when each of `parts` is an excluded gap."""

    def excluding(kept, *parts, column="review", **keys):
        gaps = [
            {"kind": "excluded", "cases": sum(part), "reason": "On review", "where": {column: n}}
            for n, part in enumerate(parts, 1)
        ]
        rows = (f"{e},{w},{n}\n" for n, part in enumerate((kept, *parts)) for e, w in labels(part))
        text = journal(kept, sum(map(sum, (kept, *parts))), gaps=json.dumps(gaps), **keys)
        return [f.check for f in check(text, f"event,warning,{column}\n" + "".join(rows)).findings]

    return excluding


@pytest.mark.parametrize("seed", range(30))
def test_the_tail_agrees_with_scipy(seed):
    dice = random.Random(seed)
    rows, others = dice.randint(2, 500), dice.randint(1, 10 ** dice.randint(1, 7))
    rest = Rate(dice.randint(0, others // 2), others)
    part = Rate(dice.randint(rows * rest.hits // others + 1, rows * 2 // 3 + 1), rows)
    expected = hypergeom.sf(part.hits - 1, rows + others, part.hits + rest.hits, rows)
    assert upper_tail(part, rest) == pytest.approx(expected, rel=1e-5, abs=1e-200)


@pytest.mark.parametrize(
    ("kept", "parts", "fires"),
    [
        ((0, 0, 0, 998), [(0, 0, 1, 0)], False),  # 1 in 999.
        ((0, 0, 0, 1001), [(0, 0, 1, 0)], True),
        ((300, 100, 100, 900), [(25, 25, 25, 25)], False),  # Half are errors.
        ((300, 100, 100, 900), [(25, 26, 25, 25)], True),
        ((400, 0, 50, 400), [(60, 0, 50, 60)], False),  # Half of the file's FP.
        ((400, 0, 49, 400), [(60, 0, 50, 60)], True),
        ((400, 49, 0, 400), [(60, 50, 0, 60)], True),
        ((450, 0, 100, 450), [(400, 0, 200, 400)], False),  # Twice the rate.
        ((450, 0, 100, 450), [(400, 0, 201, 399)], True),
        ((50, 5, 5, 50), [(0, 1, 0, 0), (0, 0, 1, 0)] * 4, True),  # Only together.
        ((10, 40, 40, 10), [(1, 4, 4, 1)], False),  # A poor rule is wrong everywhere.
    ],
)
def test_the_edges_of_suspect_exclusion(excluding, kept, parts, fires):
    assert excluding(kept, *parts).count(SUSPECT) == fires


def test_a_series_may_hold_most_errors_but_not_be_made_of_them(excluding):
    assert SUSPECT not in excluding((400, 0, 0, 400), (60, 0, 50, 60), column="series")
    assert SUSPECT in excluding((400, 0, 0, 400), (0, 0, 50, 0), column="series")


def test_a_suspect_exclusion_may_be_waived(excluding):
    ignore = "{suspect-exclusion: In the protocol}"
    assert excluding((16, 0, 0, 76), (0, 4, 4, 0), ignore=ignore) == []


def test_a_rater_is_no_ground_for_an_exclusion(excluding):
    event = "{definition: Up, raters: [warning, review]}"
    assert excluding(TEN, (0, 0, 0, 1), event=event) == [SUSPECT]


@pytest.mark.parametrize(
    ("kept", "parts", "column", "fires"),
    [
        ((900, 0, 0, 8100), [(100, 0, 0, 0)], "review", False),  # 10% of the file's.
        ((900, 0, 0, 8100), [(101, 0, 0, 0)], "review", True),
        ((100, 0, 0, 900), [(200, 0, 0, 800)], "review", False),  # Twice the rate.
        ((100, 0, 0, 900), [(201, 0, 0, 799)], "series", True),
        ((50, 50, 150, 750), [(20, 21, 20, 139)], "review", True),  # By events alone.
        ((2, 0, 0, 40), [(2, 0, 0, 0)], "review", False),  # Too few to tell.
        ((450, 0, 0, 450), [(0, 0, 0, 100)], "review", False),  # 10% of the rows.
        ((450, 0, 0, 450), [(0, 0, 0, 101)], "review", True),
        ((450, 0, 0, 450), [(0, 0, 0, 101)], "series", False),
        ((450, 0, 0, 450), [(50, 0, 0, 150)], "review", False),  # Half the rate.
        ((450, 0, 0, 450), [(49, 0, 0, 151)], "review", True),
        ((450, 0, 0, 450), [(0, 0, 0, 60)] * 2, "review", True),
        ((900, 0, 0, 8100), [(60, 0, 0, 0)] * 2, "series", True),
    ],
)
def test_the_edges_of_lopsided_gaps(excluding, kept, parts, column, fires):
    assert excluding(kept, *parts, column=column) == [LOPSIDED] * fires


def test_a_rate_is_among_the_rows_where_the_label_is_known(check):
    rows = cases((200, 200, 200, 200)) + "".join(f"u{n},,{n % 2}\n" for n in range(400))
    text = journal((200,) * 4, 1200, gaps="[{kind: unknown, cases: 400, reason: Lost}]")
    assert found(check(text, rows)) == []


def test_random_exclusions_are_seldom_suspect(excluding):
    dice, alarms, studies = random.Random(0), 0, 300
    for _ in range(studies):
        events, found_, false = (dice.uniform(*r) for r in ((0.01, 0.5), (0.3, 1), (0, 0.3)))
        cells = (
            events * found_,
            events * (1 - found_),
            (1 - events) * false,
            (1 - events) * (1 - false),
        )
        shares = [1, *(dice.uniform(0.005, 0.3) for _ in range(dice.randint(1, 4)))]
        tables = [[0, 0, 0, 1], *([0] * 4 for _ in shares[1:])]
        for cell in dice.choices(range(4), cells, k=dice.choice([40, 200, 1500])):
            dice.choices(tables, shares)[0][cell] += 1
        alarms += bool(excluding(*tables))
    assert alarms < studies / 100


@pytest.mark.parametrize(
    ("where", "extra", "has_whole", "fires"),
    [
        ("event: 1", "", True, False),
        ("event: 1", ", claims: {precision: 100%}", True, True),
        ("event: 1", ", at_prevalence: {1%: {}}", True, True),
        ("p: {from: 0}", ", claims: {precision: 100%}", True, False),
        ("p: {from: 0}", "", False, True),
    ],
)
def test_groups_chosen_by_the_outcome(check, where, extra, has_whole, fires):
    text = journal(
        (1, 0, 0, 1),
        rule="{score: p, above: 0}",
        groups=f"{{a: {{where: {{{where}}}, counts: {counts(1, 0, 0, 0)}{extra}}}}}",
        **({} if has_whole else {"counts": None}),
    )
    checks = [f.check for f in check(text, "event,p\n1,1\n0,-1\n").findings]
    assert ("selected-on-outcome" in checks, bool(checks)) == (fires, fires)


def test_one_exclusion_is_not_blamed_again_with_the_others(check):
    gaps = [
        {"kind": "excluded", "cases": 1, "reason": "Odd", "where": where}
        for where in ({"event": 0, "warning": 1}, {"id": "c1"})
    ]
    text = journal((0, 0, 0, 200), 202, gaps=json.dumps(gaps))
    assert found(check(text, cases((0, 1, 1, 200)))) == ["selected-on-outcome study.yaml:4"]


def test_unknown_warnings_do_not_lower_a_gaps_rate(check):
    rows = cases((200, 200, 200, 200)) + "".join(f"u{n},{n % 2},\n" for n in range(400))
    text = journal((200,) * 4, 1200, gaps="[{kind: unknown, cases: 400, reason: Lost}]")
    assert found(check(text, rows)) == []
