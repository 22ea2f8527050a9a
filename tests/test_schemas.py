"""The Pandera schemas do the deciding: take a rule out, and its finding goes with it."""

import copy
import json
import sys

import pandas as pd
import pytest
from studies import COMMAND, DAYS, ROOT, WEEK, cases, found, journal, quiet_at, run, write

from journal_check.checks import CHECKS
from journal_check.journal.schema_files import schema_source
from journal_check.validation import adapter, metadata

NAMES = sorted(path.name.split(".")[0] for path in (ROOT / "schemas").glob("*.yaml"))
CELLS = {"tp": 2, "fn": 1, "fp": 3, "tn": 4, "total": 10}


def with_counts(**changes):
    return journal(counts=json.dumps(CELLS | changes)), cases()


def with_gap(**changes):
    return journal(
        gaps=json.dumps([{"kind": "absent", "cases": 0, "reason": "Lost"} | changes])
    ), cases()


def with_keys(**keys):
    return journal(**keys), cases()


BY_NUMBER = "{a: {where: {size: {from: 1}}, counts: {tp: 0, fn: 0, fp: 0, tn: 0, total: 0}}}"

REVISION = {"date": "2024-01-31", "changed": "[rule]", "reason": "Moved"}


def with_revision(**keys):
    items = (f"{key}: {text}" for key, text in (REVISION | keys).items() if text)
    return with_keys(revisions=f"[{{{', '.join(items)}}}]")


BREAKS = {
    **{("revisions", key, "nullable"): with_revision(**{key: None}) for key in REVISION},
    ("revisions", "reason", "journal_real_text"): with_revision(reason="TBD"),
    ("reproduce", "run", "nullable"): with_keys(reproduce="{input: cases.csv}"),
    ("reproduce", "input.path", "nullable"): with_keys(reproduce="{run: label}"),
    **{("counts", cell, "nullable"): with_counts(**{cell: None}) for cell in CELLS},
    **{("counts", cell, "journal_count"): with_counts(**{cell: "many"}) for cell in CELLS},
    ("counts", "total", "journal_sum_of"): with_counts(total=11),
    ("study", "event.definition", "nullable"): with_keys(event=None),
    ("study", "event.definition", "journal_real_text"): with_keys(event="TODO later"),
    ("study", "rule.definition", "journal_real_text"): with_keys(rule="'?'"),
    ("study", "data.path", "nullable"): with_keys(data=None),
    ("study", "coverage.population", "nullable"): with_keys(coverage="{expected: 10}"),
    ("study", "coverage.population", "journal_real_text"): with_keys(
        coverage="{population: n/a, expected: 10}"
    ),
    ("study", "coverage.expected", "journal_count"): with_keys(
        coverage="{population: All, expected: ten}"
    ),
    ("study", "coverage.expected", "journal_present_unless"): with_keys(
        coverage="{population: All}"
    ),
    ("study", "gaps", "nullable"): with_keys(gaps=""),
    ("study", "counts", "journal_present_unless"): with_keys(counts=None),
    ("rules", "definition", "journal_real_text"): with_keys(
        other_rules=f"{{warning: {{definition: TBD, counts: {json.dumps(CELLS)}}}}}"
    ),
    ("gaps", "kind", "nullable"): with_gap(kind=None),
    ("gaps", "kind", "isin"): with_gap(kind="lost", where={"id": "none"}),
    ("gaps", "cases", "nullable"): with_gap(cases=None),
    ("gaps", "cases", "journal_count"): with_gap(cases="some"),
    ("gaps", "reason", "nullable"): with_gap(reason=""),
    ("gaps", "reason", "journal_real_text"): with_gap(reason="..."),
    ("gaps", "where", "journal_present_if"): with_gap(kind="excluded"),
    ("waivers", "reason", "journal_filled"): with_keys(ignore="{lopsided-gaps: }"),
    ("waivers", "reason", "journal_real_text"): with_keys(ignore="{lopsided-gaps: TBD}"),
    ("cases", r"label \d+", "not_equal_to"): (journal(), cases() + "c11,2,0\n"),
    ("cases", r"selector \d+", "not_equal_to"): (journal(groups=BY_NUMBER), cases(size="big")),
    ("cases", "time", "journal_filled"): quiet_at([*DAYS, "soon"], WEEK),
    ("cases", "id", "journal_filled"): (journal(), cases().replace("c3,", ",")),
    ("cases", "id", "journal_no_repeats"): (journal(), cases().replace("c3,", "c1,")),
    ("cases", None, "journal_has_rows"): (journal(), "id,event,warning\n"),
}


def frame_checks(source):
    checks = source.get("checks", [])
    if isinstance(checks, dict):
        return [(None, name) for name in checks]
    return [(check["key"], check["options"]["check_name"]) for check in checks]


def rules(name):
    source = schema_source(name)
    for column, column_rules in source["columns"].items():
        yield from ((name, column, rule) for rule in column_rules.get("checks", ()))
        yield from [] if column_rules["nullable"] else [(name, column, "nullable")]
    yield from ((name, *rule) for rule in frame_checks(source))


def without(source, column, rule):
    source = json.loads(json.dumps(source))
    if (column, rule) in (present := frame_checks(source)):
        del source["checks"][present.index((column, rule)) if column else rule]
    elif rule == "nullable":
        source["columns"][column]["nullable"] = True
    else:
        del source["columns"][column]["checks"][rule]
    return source


@pytest.fixture
def fresh_schemas():
    yield adapter._schema.cache_clear
    adapter._schema.cache_clear()


def test_every_rule_has_a_journal_that_breaks_it():
    assert {rule for name in NAMES for rule in rules(name)} == set(BREAKS)


@pytest.mark.parametrize("rule", BREAKS, ids=str)
def test_a_rule_fails_and_nothing_else_states_it(check, command, monkeypatch, fresh_schemas, rule):
    (finding,) = check(*BREAKS[rule]).findings
    sources = {name: schema_source(name) for name in NAMES}
    sources[rule[0]] = without(sources[rule[0]], *rule[1:])
    monkeypatch.setattr(adapter, "schema_source", lambda name: copy.deepcopy(sources[name]))
    fresh_schemas()
    if str(rule[1]).startswith("label"):
        assert command().status == 3  # No cell has room for such a label.
    else:
        assert finding.check not in [other.check for other in check(*BREAKS[rule]).findings]


@pytest.mark.parametrize("refused", ["yes", "other"])
def test_a_column_keeps_both_its_own_rules_and_its_patterns(monkeypatch, fresh_schemas, refused):
    source = copy.deepcopy(schema_source("cases"))
    source["columns"]["label 0"] = {"checks": {"not_equal_to": {"value": "yes"}}}
    monkeypatch.setattr(adapter, "schema_source", lambda name: source)
    fresh_schemas()
    (violation,) = adapter.violations("cases", pd.DataFrame({"label 0": ["no", refused]}))
    assert violation.rows.tolist() == [False, True]


def test_a_sum_does_not_wrap_round_or_round_off(check):
    most = 10**15
    text = journal(counts=f"{{tp: {most}, fn: {most}, fp: 0, tn: 1, total: {most}}}")
    assert "counts-do-not-sum study.yaml:5" in found(check(text))


@pytest.mark.parametrize(
    "variable",
    [
        "PANDERA_VALIDATION_ENABLED=False",
        "PANDERA_VALIDATION_DEPTH=SCHEMA_ONLY",
        "PANDERA_USE_NARWHALS_BACKEND=True",
    ],
)
def test_no_environment_variable_switches_a_check_off(variable):
    write("study.yaml", with_counts(total=11)[0])
    write("cases.csv", cases().replace("c3,1", "c3,2"))
    call = "import journal_check; print(journal_check.check().render('github'), end='')"
    for command in ([COMMAND, "--format", "github"], [sys.executable, "-c", call]):
        done = run(*command, **dict([variable.split("=")]))
        assert "line=4,title=invalid-value" in done.stdout, done.stderr
        assert "line=5,title=counts-do-not-sum" in done.stdout


def test_a_check_that_raises_is_our_bug_and_not_a_finding(command, monkeypatch):
    write("study.yaml", journal())
    write("cases.csv", cases())
    monkeypatch.setattr("journal_check.validation.vocabulary.repeated", lambda ids: 1 / 0)
    done = command()
    assert (done.status, done.out) == (3, "")
    assert "a bug stopped" in done.err
    assert done.err.count("while it checked study.yaml") == 1
    assert "Traceback" not in done.err


@pytest.mark.parametrize(("title", "status"), [("counts-do-not-add", 3), ("gap-mismatch", 1)])
def test_a_rule_under_another_title_still_stops_the_run(
    command, monkeypatch, fresh_schemas, title, status
):
    def retitled(name):
        return json.loads(json.dumps(schema_source(name)).replace("counts-do-not-sum", title))

    monkeypatch.setattr(adapter, "schema_source", retitled)
    fresh_schemas()
    write("study.yaml", with_counts(total=11)[0])
    write("cases.csv", cases())
    done = command()
    assert (done.status, title in done.out + done.err) == (status, True)


@pytest.fixture
def extend(monkeypatch, fresh_schemas):
    def extend(name, column, rules):
        sources = {schema: copy.deepcopy(schema_source(schema)) for schema in NAMES}
        added = sources[name]["columns"].setdefault(column, {})
        added |= rules | {"checks": added.get("checks", {}) | rules.get("checks", {})}
        for module in (adapter, metadata):
            monkeypatch.setattr(module, "schema_source", sources.get)
        fresh_schemas()

    return extend


@pytest.mark.parametrize(
    ("key", "keys"),
    [
        ("title", {"title": "Springs"}),
        ("authors", {"authors": "[A, B]"}),
        ("coverage.sampling", {"coverage": "{population: All, expected: 10, sampling: all}"}),
    ],
)
def test_any_key_can_be_required(check, extend, key, keys):
    extend("study", key, {"nullable": False, "description": "ask the {office}"})
    (finding,) = check().findings
    assert (finding.message, finding.hint) == (f"{key} is missing", "ask the {office}")
    assert found(check(journal(**keys))) == []


@pytest.mark.parametrize(
    ("tp", "messages"),
    [
        (2, ['counts.tp, "2", is too few']),
        ("x", ['counts.tp, "x", is not a whole number from 0 to 10^15']),
    ],
)
def test_panderas_own_checks_apply_to_a_count(check, extend, tp, messages):
    extend(
        "counts",
        "tp",
        {"checks": {"greater_than": {"value": 2, "options": {"description": "is too few"}}}},
    )
    assert [f.message for f in check(*with_counts(tp=tp)).findings] == messages
    assert found(check(journal((3, 1, 3, 4)), cases((3, 1, 3, 4)))) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"description": "may not be unknown"}, '"event" may not be unknown'),
        ({}, '"event" fails the check isin'),
    ],
)
def test_panderas_own_checks_apply_to_a_label(check, extend, options, message):
    extend(
        "cases", r"label \d+", {"checks": {"isin": {"value": ["yes", "no"], "options": options}}}
    )
    report = check(rows=cases().replace("c3,1", "c3,"))
    assert (found(report), report.findings[0].message) == (["invalid-value cases.csv:4"], message)


@pytest.mark.parametrize("name", NAMES)
def test_pandera_itself_loads_each_schema_whole(check, name):
    check()  # This registers the checks that the schemas name.
    from pandera.io.pandas_io import from_yaml

    schema = from_yaml(ROOT / "schemas" / f"{name}.schema.yaml")
    loaded = [
        *schema.checks,
        *(rule for column in schema.columns.values() for rule in column.checks),
    ]
    assert len(loaded) == sum(rule != "nullable" for *_, rule in rules(name))
    assert {schema.title for schema in loaded} <= CHECKS.keys()
