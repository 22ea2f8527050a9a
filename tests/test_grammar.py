"""Which numbers of a sentence or a table are quotes."""

import random
import re

import pytest
from studies import ROOT

from journal_check.writeups.grammar import lexicon
from journal_check.writeups.grammar.phrases import EVERY_PHRASE
from journal_check.writeups.grammar.sentences import sentence_of
from journal_check.writeups.grammar.statements import statements_of
from journal_check.writeups.readers import markdown
from journal_check.writeups.readers.fragment import Fragment
from journal_check.writeups.readers.passages import passages_of

SENTENCES = [
    line.rpartition("=>")[::2]
    for line in (ROOT / "tests" / "sentences.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def described(quote):
    figure = quote.value.figure
    number = f"{figure.value}" if quote.is_count else figure.text
    sign = quote.number.relation.removeprefix("=") + "~" * (figure.is_loose and "%" in number)
    ends = f" [{' '.join(end.figure.text for end in quote.ends)}]" if quote.ends else ""
    aside = "?" if quote.sentence.elsewhere(quote.named) else ""
    topic = f" of {quote.named.topic.strip()}" if quote.named.topic else ""
    return f"{aside}{quote.metrics[0]} {sign}{number}{ends}{topic}"


def read_quotes(text):
    sentence_of.cache_clear()
    passages = passages_of(markdown.blocks_of(Fragment(text)))
    return [
        quote
        for passage in passages
        for each in statements_of(passage.block)
        for quote in each.quotes
    ]


def quotes_in(text):
    return ", ".join(map(described, read_quotes(text)))


@pytest.mark.parametrize(
    ("sentence", "quotes"), SENTENCES, ids=[text[:50] for text, _ in SENTENCES]
)
def test_a_sentence(sentence, quotes):
    assert quotes_in(sentence.replace("\\n", "\n")) == quotes.strip()


@pytest.mark.parametrize(
    ("table", "quotes"),
    [
        (
            "| | Recall | AUC | n |\n|-|-|-|-|\n| ours | **90%** | 0.9 | 50 |",
            "recall 90%, total 50",
        ),
        (
            "| Metric | A | B | p | n |\n|-|-|-|-|-|\n| PPV, % | 15.4 | 0.5 | 0.01 | 50 |",
            "precision 15.4%, precision 0.5%",
        ),
        (
            "| Test | Sensitivity (95% CI) |\n|-|-|\n| A | 90.0 (82.6–94.5) |",
            "recall 90.0% [82.6% 94.5%]",
        ),
        (
            "| Test | Sensitivity |\n|-|-|\n| A [3] | 90% |\n| B | >80% |",
            "recall 90%, recall >=80%",
        ),
        ("| TP | FP | Δ recall |\n|-|-|-|\n| 90 | 1,495 | 2% |", "tp 90, fp 1495"),
        ("| | warning | none |\n|-|-|-|\n| event | TP 90 | FN 10 |", "tp 90, fn 10"),
        ("<table><tr><th>Recall</th></tr>\n<tr><td>0.9</td></tr></table>", "recall 0.9"),
        (
            "```\n precision  recall  support\n\n 1  0.15  0.90  100\n accuracy   0.95   1000\n```",
            "precision 0.15, recall 0.90, events 100, accuracy 0.95",
        ),
    ],
)
def test_a_table(table, quotes):
    assert quotes_in(table) == quotes


@pytest.mark.parametrize("seed", range(20))
def test_any_jumble_of_sentences_can_be_read(seed):
    dice = random.Random(seed)
    words = [word for sentence, _ in SENTENCES for word in sentence.split()]
    words += ["|", "\n", "\n\n", "|-|-|\n", "  ", "0/0", "1,2,3", "(", ")", "%", "9" * 30] * 20
    source = " ".join(dice.choices(words, k=3000))
    quotes = [quote for quote in read_quotes(source) if not quote.number.is_in_words]
    typed = [source[slice(*quote.value.numerals[0].typed)] for quote in quotes]
    assert typed
    assert all(text[-1].isdigit() for text in typed)


EXAMPLES = [(phrase, text) for phrase in EVERY_PHRASE for text in phrase.examples]


@pytest.mark.parametrize(("phrase", "text"), EXAMPLES, ids=[text for _, text in EXAMPLES])
def test_a_phrase_reads_its_example_and_is_needed_for_it(monkeypatch, phrase, text):
    assert quotes_in(text) == phrase.examples[text]
    monkeypatch.setattr(phrase, "_pattern", re.compile("(?!)"))
    assert quotes_in(text) != phrase.examples[text]


def test_a_language_is_one_file(monkeypatch):
    german = {section: {} for section in lexicon._languages()[0]}
    german |= {"metrics": {"recall": "sensitivität*"}, "words": {"is": "betrug|beträgt"}}
    languages = [*lexicon._languages(), german]
    assert quotes_in("Die Sensitivität betrug 90 %.") == ""
    monkeypatch.setattr(lexicon, "_languages", lambda: languages)
    try:
        lexicon.lexicon.cache_clear(), lexicon.is_telling.cache_clear()
        assert quotes_in("Die Sensitivität betrug 90 %.") == "recall 90%"
    finally:
        lexicon.lexicon.cache_clear(), lexicon.is_telling.cache_clear()
