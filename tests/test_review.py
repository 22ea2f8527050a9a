"""`review` changes only what its user accepts."""

import io
import random
from pathlib import Path

import pytest
from studies import RARE, cases, journal, write
from test_writeups import word

# Each as it is typed, and as it reads once it is accepted.
SLIPS = [
    ("Precision was **12,0 %**.", "Precision was **15,4 %**."),
    ("Specificity: 0.80", "Specificity: 0.95"),
    ("The NPV was 90%.", "The NPV was 99.9%."),
    ("There were 9,400 true negatives in 3 years.", "There were 9,405 true negatives in 3 years."),
    ("Recall was 80% (8/10).", "Recall was 90% (90/100)."),
    ("Recall was 80.0% (95% CI 71.1–86.7).", "Recall was 90.0% (95% CI 82.6–94.5)."),
    ("Recall was 19.0% (95% CI 82.6–94.5).", "Recall was 90.0% (95% CI 82.6–94.5)."),
    ("The MCC was −.25.", "The MCC was .36."),
    ("Полнота равна 0,8.", "Полнота равна 0,9."),
    ("| Recall | PPV |\n|-|-|\n| 81 | 16 |", "| Recall | PPV |\n|-|-|\n| 90 | 15 |"),
]


@pytest.fixture
def review(command, monkeypatch):
    def review(note, answers, name="note.md", **keys):
        write("study.yaml", journal(RARE, **{"quoted_in": name} | keys))
        write("cases.csv", cases(RARE))
        write(name, note)
        monkeypatch.setattr(
            "sys.stdin", io.StringIO(answers) if isinstance(answers, str) else answers
        )
        return command("review")

    return review


class Typist:
    """Gives its answers, then does something else."""

    def __init__(self, answers, then):
        self.answers, self.then = list(answers), then

    def isatty(self):
        return False

    def readline(self):
        return f"{self.answers.pop(0)}\n" if self.answers else self.then()


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("seed", range(12))
def test_only_what_was_accepted_changes_even_if_the_run_is_interrupted(review, seed):
    dice = random.Random(seed)
    slips = dice.sample(SLIPS, 7)
    answers = dice.choices(["y", "y", "n", "", "o", "what"], k=dice.randint(1, 7))
    newline, mark = dice.choice(["\n", "\r\n"]), dice.choice(["", "\ufeff"])

    def note(accepted):
        passages = [slip[number in accepted] for number, slip in enumerate(slips)]
        return (mark + "\n\nÉtude 😀 <!-- 5% -->\n\n".join(passages)).replace("\n", newline)

    result = review(note(()), Typist(answers, interrupt))
    assert (result.status == 130) == (len(answers) < 7)
    assert Path("note.md").read_bytes().decode() == note(
        [n for n, each in enumerate(answers) if each == "y"]
    )
    assert Path("study.yaml").read_text().startswith(journal(RARE))
    assert ("except" in Path("study.yaml").read_text()) == ("o" in answers)


@pytest.mark.parametrize("answer", ["y", "o"])
def test_every_slip_can_be_settled(review, answer):
    assert review("\n\n".join(slip for slip, _ in SLIPS), f"{answer}\n" * len(SLIPS)).status == 0


@pytest.mark.parametrize(("answer", "file"), [("y", "note.md"), ("o", "study.yaml")])
def test_a_file_that_changed_meanwhile_is_left_alone(review, answer, file):
    def edit():
        write(file, "# Mine now\n")
        return answer

    result = review("Precision was 12%.", Typist([], edit))
    assert (result.status, Path(file).read_text()) == (2, "# Mine now\n")


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("a.md", "Nine warnings in ten are right."),
        ("a.md", "Precision was over 50%, and recall 12%."),
        ("a.md", "Precision was 1**2**%."),
        ("a.md", "It had 90% precision and recall."),
        ("a.docx", word(lambda document: document.add_paragraph("Precision was 12%."))),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_written_is_only_shown(review, name, note):
    result = review(note, "y\n", name)
    assert ("[y]" in result.out, "15.38%" in result.out, result.status) == (False, True, 1)
    assert Path(name).read_bytes() == (note if isinstance(note, bytes) else note.encode())


@pytest.mark.parametrize(
    "entry",
    [
        "note.md",
        "[note.md]",
        "\n- note.md  # Mine",
        "{path: note.md}",
        "\n  - path: note.md\n    except:\n    - 99%  # Mine",
        "{path: note.md, except: 99%}",
    ],
)
def test_an_exception_is_added_to_any_layout(review, entry):
    note = "Precision was 12%." + (" Recall was 99%." if "99" in entry else "")
    assert review(note, "o\n", quoted_in=entry, title="Last").status == 0
    assert ("# Mine" in Path("study.yaml").read_text()) == ("# Mine" in entry)


def test_unread_numbers_are_marked(review):
    assert "in ⟦3⟧ years" in review(SLIPS[3][0], "").out
