"""However the inputs are damaged, the result is a report. Set DAMAGE_ROUNDS for a long run."""

import os
import random
import re

import pytest
from packed import PACKED
from studies import SAMPLES, journal, write

import journal_check
from journal_check.report.formats import FORMATS

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "12"))

# fmt: off
SCRAPS = [
    "", "\n", "\r", "\t", " ", '"', "'", ",", ";", ":", ": ", "-", "- ", "{", "}", "[", "]", "#",
    "\0", "\x1b", "&a ", "*a", "<<: ", "!", "|", "%", "\ufeff", "\u00a0", "я", "0", "-1", "1e999",
    "9" * 30, "0/0", "100%", "null", "unknown", "undefined", "[]", "{}", "[[]]", "[a, a]", "{a: b}",
    "{from: 1}", "{to: 2024-01-01}", "0001-01-01", "9999-12-31", "2024-03-31 02:30",
    "2024-01-01T00:00+25:00", "1s", "1mo", "999999w", "7h", "XNYS", "Asia/Tokyo", "time", "series",
]
KEYS = [
    "where", "counts", "claims", "at_prevalence", "groups", "gaps", "hours", "closed", "calendar",
    "timezone", "every", "max_silence", "expected", "series", "time", "id", "score", "above",
    "column", "raters", "positive", "external", "from", "to", "interval", "level", "value",
    "ignore", "cases", "kind", "time_format", "delimiter", "encoding", "quoted_in", "except",
]
# fmt: on


def damaged(content, dice):
    for _ in range(dice.randint(1, 3)):
        tokens = list(re.finditer(rb"[\w.%/-]+|\{[^{}]*\}", content[:3000]))
        if tokens and dice.random() < 0.7:
            start, end = dice.choice(tokens).span()
        else:
            start = dice.randrange(len(content) + 1)
            end = start + dice.choice([0, 1, 20, len(content)])
        is_key = content[end : end + 1] == b":"
        scrap = dice.choice(KEYS if is_key else SCRAPS).encode()
        content = (
            content[:start] + (dice.randbytes(2) if dice.random() < 0.05 else scrap) + content[end:]
        )
    return content


def originals():
    for folder in ("smallest", "clinical", "wyckoff", "finley"):
        text = re.sub(rb"(?m)^#.*\n", b"", (SAMPLES / folder / "study.yaml").read_bytes())
        yield {
            "study.yaml": text,
            **{
                source.name: source.read_bytes()
                for source in (SAMPLES / folder).glob("*.*")
                if source.name != "study.yaml"
            },
        }
    yield from ({"study.yaml": journal(data=name).encode(), name: PACKED[name]} for name in PACKED)


@pytest.mark.parametrize("seed", range(28))
def test_damage_never_crashes(seed):
    files = list(originals())[seed % 7]
    for round_ in range(ROUNDS):
        dice = random.Random(f"{seed} {round_}")
        victim = dice.choice(list(files))
        for name, content in files.items():
            write(name, damaged(content, dice) if name == victim else content)
        report = journal_check.check("study.yaml")
        assert report.journals[0].status != "unverified" or report.findings
        assert all(finding.line >= 1 and finding.count >= 1 for finding in report.findings)
        assert all(report.render(name) for name in FORMATS)
