"""Which table each figure is about, and which figures are set aside. Every sentence is made up."""

import json

import pytest
from studies import counts, found, journal, words, write

import journal_check
from journal_check.base.voice import Voice
from journal_check.stats.metrics import EPISODE_METRICS, METRICS, Scale
from journal_check.writeups.grammar.sentences import sentence_of

# Recall and precision: 80% and 40% in train, 60% and 30% in test, 70% and 35% in all.
# For `simple`: 50% and 20% in train, 40% and 16% in test, 45% and 18% in all.
STUDY = {
    "data": "{path: none.csv, external: true}",
    "rule": "{score: risk, at_least: 0.5, called: [the forest, лес]}",
    "groups": f"{{train: {{counts: {counts(80, 20, 120, 780)}}},"
    f" test: {{called: [after 2020, кризисный период], counts: {counts(60, 40, 140, 760)}}}}}",
    "other_rules": f"{{simple: {{score: risk, at_least: 0.2, counts: {counts(90, 110, 410, 1390)}, groups: {{"
    f"train: {{counts: {counts(50, 50, 200, 700)}}}, test: {{counts: {counts(40, 60, 210, 690)}}}}}}}}}",
    "quoted_in": "note.md",
}


@pytest.fixture
def note(check):
    def note(text, **keys):
        write("note.md", text)
        return check(journal((140, 60, 260, 1540), **STUDY | keys), file=None)

    return note


def outcomes(report):
    """The table in which each quote holds; else why it is set aside; else its state."""
    return ", ".join(
        "/".join(filter(None, (each.rule, each.group)))
        if each.state == "holds"
        else each.why or each.state
        for each in report.quotes
    )


TIES = """
Recall came to 70%. => all
Recall came to 60%. => ambiguous
Recall came to 61%. => fails
During training, recall was 80%; on unseen data it had a recall of 60%. => train, test
Recall was 60% in-sample. => fails
Recall is 80% (train) and 60% (test). => train, test
Recall is 60% (train) and 80% (test). => fails, fails
Test recall is 60%, against a train recall of 80%. => test, train
On train and test, precision was 40% and 30%, respectively. => train, test
Precision was 40% and 30% on the training and test sets. => train, test
It reached a recall of 60% and a precision of 30% on the held-out set. => test, test
The forest has a higher recall than simple (70% vs 45%). => all, simple/all
The forest has a higher recall than simple (45% vs 70%). => fails, fails
Unlike simple, it has a recall of 70%. => all
Tuned on the training set, it has a recall of 70%. => all
Our model beats simple with a recall of 70%. => all
For simple on the test set, precision is 16%. => simple/test
At a threshold of 0.2, recall is 45%. => simple/all
At a threshold of 0.5, recall is 45%. => fails
At a threshold of 0.9, recall is 11%. => other-threshold
Our model at a cut-off of 0.9 has a recall of 11%. => other-threshold
After 2020 the recall was 60%. => test
В кризисном периоде полнота составила 60 %. => test
На обучающей выборке полнота 80 %, а на тестовой выборке полнота 60 %. => train, test
На отложенных данных полнота 80 %. => fails
У леса полнота 45 %. => fails
We turn to the test set. Recall was 60%. => test
We split it into a training set and a test set. Recall was 60%. => ambiguous
We turn to the test set. Overall, recall was 70%. => all
On the test set:\\n\\n- recall: 60%\\n- precision: 40% => test, ambiguous
# Training\\n\\n## Details\\n\\nRecall was 80%.\\n\\n# Notes\\n\\nRecall was 70%. => train, all
Table 2: The test set\\n\\n| Rule | Recall |\\n|-|-|\\n| ours | 60% |\\n| simple | 40% | => test, simple/test
| | train | test |\\n|-|-|-|\\n| Recall | 80% | 80% | => train, fails
| | train | test | Total |\\n|-|-|-|-|\\n| Recall | 80% | 60% | 70% | => train, test, all
Compared with simple, the forest has a higher recall (70% vs 45%). => all, simple/all
Precision was 40% in-sample but only 30% out-of-sample. => train, test
Полнота на обучении 80 %, на тесте 60 %. => train, test
On the test set, the forest had 60% recall versus 40% for simple. => test, simple/test
Out of sample, precision fell from 40% to 30%. => train, test
Recall rose from 45% to 70%. => simple/all, all
Recall rose from 12% to 70%. => earlier, all
Recall rose from 45% to 99%. => simple/all, fails
At a prevalence of 50%, the PPV would be 82.9%. => all
At a prevalence of 50%, the PPV would be 35%. => fails
The PPV is 35% at a prevalence of 10%, and 82.9% at a prevalence of 50%. => all, all
The win rate is 35%. => all
The win rate is 70%. => fails
The win rate is 52%. => win-rate
Recall was 70% (1400/2000). => all, fails
Recall was 70% (7/10). => all, all
It finds 700 in 1,000 events. => all
Recall was 70% (95% CI 60–80). => fails
Recall was 70% (bootstrap 95% CI 60–80). => all
"""
ASIDE = """
Lee et al. (2019) reported a recall of 93%. => other-work
A scanner was tried before [4]. Its recall was 93%. => other-work
As in earlier work [4], our recall was 93%. => fails
The goal is a recall of 93%, and we reached a recall of 70%. => aim, all
Полнота должна быть не ниже 93 %. => aim
Suppose a recall of 93%. => assumed
In the previous version, recall was 93%. => earlier
Macro recall was 93%. => average
On the validation set, recall was 93%. => other-split
Among heavy smokers, recall was 93%. => subgroup
Among all patients, recall was 93%. => fails
A dummy classifier has an accuracy of 90%. => other-model
A tree had a recall of 61%, while our model had a recall of 70%. => other-model, all
| Fold | Recall |\\n|-|-|\\n| 1 | 61% |\\n| 2 | 77% | => average, average
XGBoost has an accuracy of 90%. => fails
Despite the class imbalance, the weighted model had a recall of 93%. => fails
Existing tools have a precision of about 5%. => other-model
Existing tools have a precision of 35%. => all
Существующие методы дают полноту 20 %. => other-model
Radiologists had a sensitivity of 93%. => other-model
Clinicians should know that the sensitivity was 93%. => fails
It should be noted that the sensitivity was 93%. => fails
Необходимо отметить, что полнота составила 93 %. => fails
Removing the age feature lowers recall to 61%. => other-model
Although the baseline is simple, our recall is 93%. => fails
This meets the requirement: recall is 93%. => fails
The regulator demands a sensitivity of 99%. => aim
For example, a test could have a recall of 93%. => assumed
The model can achieve a recall of 93%. => fails
In bear markets, precision is 9%. => subgroup
For small tumours, recall was 93%. => subgroup
For finding tumours, recall was 93%. => fails
It had a recall of 93% for predicting relapse in patients with asthma. => fails
With a stricter cut-off, recall was 11%. => other-threshold
The lower bound of sensitivity was 63.3%. => other-quantity
Sepsis has a prevalence of 6% worldwide. => other-work
At 99% recall, precision is 3%. => other-threshold, other-threshold
At 70% recall, precision is 3%. => all, fails
Accuracy of 99% can be had by doing nothing. => other-model
```\\nSensitivity : 0.8556\\n\\n'Positive' Class : 0\\n``` => other-class
```\\nSensitivity : 0.8556\\n\\n'Positive' Class : 1\\n``` => fails
## Related work\\n\\nRecall was 93%. => other-work
## Validation\\n\\nRecall was 93%. => fails
Recall was 70% for CT and 93% for MRI. => all, compared
Recall was 71% for CT and 93% for MRI. => fails, fails
| Model | Recall | PPV |\\n|-|-|-|\\n| SVM | 91% | 12% |\\n| GBM | 70% | 35% | => other-model, other-model, all, all
| Model | Recall | PPV |\\n|-|-|-|\\n| SVM | 91% | 12% |\\n| GBM | 72% | 33% | => fails, fails, fails, fails
| Model | Recall |\\n|-|-|\\n| SVM | 91% |\\n| Proposed | 72% | => other-model, fails
| Study | Recall |\\n|-|-|\\n| Kim [3] | 91% | => other-work
"""
CASES = [line.split(" => ") for line in (TIES + ASIDE).splitlines() if line]


@pytest.mark.parametrize(("text", "expected"), CASES, ids=[text[:60] for text, _ in CASES])
def test_what_a_figure_is_about(note, text, expected):
    assert outcomes(note(text.replace("\\n", "\n"))) == expected


@pytest.mark.parametrize(
    ("about", "expected"),
    [
        ("test", "test"),
        ("[rule, after 2020]", "test"),
        ("[simple, test]", "ambiguous"),
        ("simple", "ambiguous"),
    ],
)
def test_about_is_the_last_resort(note, about, expected):
    report = note(
        "Recall was 60%. Overall, our recall was 70%.",
        quoted_in=f"{{path: note.md, about: {about}}}",
    )
    assert outcomes(report) == f"{expected}, all"


@pytest.mark.parametrize("about", ["tset", "[train, test]", "[simple, test, train]"])
def test_about_must_name_one_table(note, about):
    report = note("Recall was 70%.", quoted_in=f"{{path: note.md, about: {about}}}")
    assert "invalid-field" in {finding.check for finding in report.findings}


def test_an_ambiguous_quote_says_why_and_its_paste_settles_it(note):
    report = note("## Test set\n\nPrecision was 40%.")
    assert 'fits "train"' in words(report)
    assert 'under the heading "Test set"' in words(report)
    report = note("Precision was 40%.")
    (finding,) = (each for each in report.findings if each.check == "ambiguous-quote")
    assert outcomes(note("Precision was 40%.", quoted_in="\n" + finding.paste)) == "train"
    waived = note("Precision was 40%.", ignore="{ambiguous-quote: It is in French}")
    assert [finding.check for finding in waived.findings] == ["data-not-verified"]


def test_an_inflated_figure_holds_in_none_of_many_groups(check):
    groups = ", ".join(f"site{n}: {{counts: {counts(n, 100 - n, 5, 5)}}}" for n in range(60, 90))
    write("note.md", "Recall was 88%.")
    whole = (sum(range(60, 90)), 3000 - sum(range(60, 90)), 150, 150)
    report = check(journal(whole, data=STUDY["data"], groups=f"{{{groups}}}", quoted_in="note.md"))
    assert "ambiguous-quote note.md:1" in found(report)


def test_json_says_why_a_figure_is_set_aside(note):
    report = journal_check.Report((note("We hope for a recall of 99%."),))
    (quote,) = json.loads(report.render("json"))["journals"][0]["quotes"]
    assert (quote["state"], quote["why"]) == ("not-checked", "aim")


@pytest.mark.parametrize(
    "metric", (METRICS | EPISODE_METRICS).values(), ids=lambda metric: metric.name
)
@pytest.mark.parametrize("wording", ["plain", "diagnostic"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_name_that_a_report_prints_is_read_back(metric, wording, language):
    name = Voice(language, wording).tell(metric.label)
    figures = sentence_of(f"{name}: {'2.50' if metric.scale is Scale.RATIO else '0.25'}").figures
    assert [metric.name in figure.metrics for figure in figures] == [True], name
