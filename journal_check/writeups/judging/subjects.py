"""What each quote of a passage is about: the nearest rule, the nearest group, or neither."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from journal_check.stats.figures import Figure
from journal_check.writeups.grammar.kinds import CueKind, Kind
from journal_check.writeups.grammar.quotes import Quote, figure_of
from journal_check.writeups.grammar.reach import PUTS
from journal_check.writeups.grammar.sentences import Sentence, sentence_of
from journal_check.writeups.grammar.statements import Statement
from journal_check.writeups.judging.mentions import Axis, Mention, Names
from journal_check.writeups.judging.model import Aside, NamedIn, ReadPassage, Subject, Tie
from journal_check.writeups.judging.tying import Tying
from journal_check.writeups.readers.document import Paragraph
from journal_check.writeups.readers.marks import tidy

_LONGEST_TITLE = 6  # In words. A longer heading is a statement, and may use any word in passing.
_OWN = (CueKind.OWN, CueKind.OURS)
_HEADS = {
    CueKind.HEADS_OTHER_WORK: Aside.OTHER_WORK,
    CueKind.OTHER_WORK: Aside.OTHER_WORK,
    CueKind.HEADS_AIMS: Aside.AIM,
    CueKind.AIM: Aside.AIM,
    CueKind.HEADS_EARLIER: Aside.EARLIER,
    CueKind.EARLIER: Aside.EARLIER,
}

Named = tuple[Mention, NamedIn, str]  # With the text that it is in.


class Subjects:
    def __init__(self, names: Names, default: Subject, read: ReadPassage) -> None:
        self.names, self.default = names, default
        self.passage, self.statements = read
        self.is_prose = isinstance(self.passage.block, Paragraph)
        self.carried: dict[Axis, Named | None] = {}
        self.follows_other_work = False

    def __iter__(self) -> Iterator[tuple[Statement, Quote, Subject]]:
        last = max(number for number, statement in enumerate(self.statements) if statement.quotes)
        for number, statement in enumerate(self.statements[: last + 1]):
            tyings: dict[tuple[str, Axis], Tying] = {}
            for quote in statement.quotes:
                yield statement, quote, self._subject(quote, tyings)
            if self.is_prose and number < last:
                self._pass_on(statement.text, self.statements[number + 1].text)

    def _pass_on(self, text: str, following: str) -> None:
        for axis in Axis if self.names.names else ():
            mentions = self._mentions(text, axis)
            if mentions:
                names = {each.name for each in self.names.in_text(text) if each.axis is axis}
                only = _only(mentions) if len(names - {None}) < 2 else None
                self.carried[axis] = (
                    (only, NamedIn.PARAGRAPH, text) if only and only.name is not None else None
                )
        if _opens_with_pronoun(following):
            sentence = sentence_of(text)
            is_cited = sentence.has_cue(
                CueKind.CITATION, CueKind.OTHER_WORK
            ) and not sentence.has_cue(*_OWN)
            self.follows_other_work = is_cited or (
                self.follows_other_work and _opens_with_pronoun(text)
            )
        else:
            self.follows_other_work = False

    def _mentions(self, text: str, axis: Axis) -> list[Mention]:
        return [
            each for each in self.names.in_text(text) if each.axis is axis and not each.is_passing
        ]

    def _subject(self, quote: Quote, tyings: dict[tuple[str, Axis], Tying]) -> Subject:
        subject = self.default._replace(prevalence=_supposed(quote, self.passage.caption))
        for axis in Axis:
            named = self._in_sentence(quote, axis, tyings) or next(self._around(quote, axis), None)
            if not named:
                continue
            mention, source, text = named
            if mention.name is None and mention.is_sure:
                subject = subject._replace(aside=subject.aside or mention.aside)
            elif mention.name is None:
                subject = subject._replace(doubt=mention.aside)
            else:
                words = text if source is NamedIn.HEADING else text[mention.start : mention.end]
                tie = Tie(mention.name, source, tidy(words))
                subject = (
                    subject._replace(rule=tie) if axis is Axis.RULE else subject._replace(group=tie)
                )
        aside = self._put_elsewhere(quote) or subject.aside
        return subject._replace(aside=aside, doubt=subject.doubt or self._doubt(quote, subject))

    def _doubt(self, quote: Quote, subject: Subject) -> Aside | None:
        if aside := self._put_by_lead(quote):
            return aside
        if subject.rule.source is not NamedIn.SENTENCE and _is_set_against_ours(quote):
            return Aside.OTHER_MODEL
        sentence, topic = quote.sentence, quote.named.topic
        is_free = not (subject.is_named_here or subject.prevalence or sentence.has_cue(*_OWN))
        if is_free and _follows(quote, CueKind.EXAMPLE):
            return Aside.ASSUMED
        if _follows(quote, CueKind.OTHER_QUANTITY):
            return Aside.OTHER_QUANTITY
        if (topic and not self.names.is_of_the_study(topic)) or (
            quote.setting and quote.setting.is_unsure
        ):
            return Aside.OTHER_QUANTITY
        return None

    def _in_sentence(
        self, quote: Quote, axis: Axis, tyings: dict[tuple[str, Axis], Tying]
    ) -> Named | None:
        text = quote.sentence.text
        mentions = [each for each in self.names.in_text(text) if each.axis is axis]
        if not mentions:
            return None
        if (text, axis) not in tyings:
            tyings[text, axis] = Tying(quote.sentence, mentions)
        mention = tyings[text, axis].mention_of(quote.named)
        return (mention, NamedIn.SENTENCE, text) if mention else None

    def _around(self, quote: Quote, axis: Axis) -> Iterator[Named]:
        """From the nearest to the farthest."""
        passage = self.passage
        labels = [
            (only, NamedIn.ROW, label)
            for label in _labels(quote)
            if (only := _only(self._mentions(label, axis)))
        ]
        yield from sorted(labels, key=lambda named: (named[0].name is not None, named[0].is_weak))
        if carried := self.carried.get(axis):
            yield carried
        leads = [(NamedIn.LEAD_IN, text) for text in passage.lead_ins]
        caption = [(NamedIn.CAPTION, passage.caption)] if passage.caption else []
        for source, text in (*caption, *leads):
            only = _only(self._mentions(text, axis))
            if only and (only.name is not None or source is NamedIn.CAPTION or _introduces(text)):
                yield only, source, text
        for heading in passage.headings:
            if only := _only(
                [each for each in self._mentions(heading, axis) if each.name is not None]
            ):
                yield only, NamedIn.HEADING, heading

    def _put_elsewhere(self, quote: Quote) -> Aside | None:
        sentence = quote.sentence
        if reason := sentence.elsewhere(quote.named):
            return Aside(reason)
        for label in map(sentence_of, _labels(quote)):
            if aside := _put_by_label(label):
                return aside
        is_own = sentence.has_cue(*_OWN) or any(
            sentence_of(label).has_cue(*_OWN) for label in _labels(quote)
        )
        if self.follows_other_work and not is_own:
            return Aside.OTHER_WORK
        aside = next(filter(None, map(_put_by_heading, self.passage.headings)), None)
        if (aside is Aside.OTHER_WORK and is_own) or (
            aside is Aside.AIM and sentence.has_cue(CueKind.ACHIEVED)
        ):
            return None
        return aside

    def _put_by_lead(self, quote: Quote) -> Aside | None:
        if quote.sentence.has_cue(*_OWN, CueKind.ACHIEVED):
            return None
        for text in (self.passage.caption, *filter(_introduces, self.passage.lead_ins)):
            lead = sentence_of(text)
            if not lead.has_cue(CueKind.COMPARED, CueKind.ACHIEVED) and (
                aside := _put_by_label(lead)
            ):
                return aside
        return None


def _labels(quote: Quote) -> tuple[str, ...]:
    return quote.setting.labels if quote.setting else ()


def _only(mentions: Sequence[Mention]) -> Mention | None:
    """A text that names two passes neither on."""
    strong = [mention for mention in mentions if not mention.is_weak]
    if strong and all(mention.axis is Axis.GROUP or mention.name is not None for mention in strong):
        is_beside = all(abs(each.start - strong[0].start) < 30 for each in mentions)
        mentions = strong if is_beside else mentions
    foreign = [
        mention for mention in mentions if mention.aside in (Aside.SUBGROUP, Aside.OTHER_THRESHOLD)
    ]
    if foreign:
        return foreign[0]
    return mentions[0] if len({mention.name for mention in mentions}) == 1 else None


def _follows(quote: Quote, kind: CueKind) -> bool:
    sentence, at = quote.sentence, quote.number.start
    return any(
        cue.kind is kind and cue.end <= at and sentence.reach.in_one_clause(cue.end, at)
        for cue in sentence.cues
    )


def _is_set_against_ours(quote: Quote) -> bool:
    """As the first figure of "X reached a recall of 60%, while our model reached 90%" is."""
    sentence, end = quote.sentence, quote.named.end
    ours = (cue for cue in sentence.cues if cue.kind is CueKind.OURS and cue.start > end)
    return any(
        token.kind is Kind.CLAUSE
        for cue in ours
        for token in sentence.tokens.between(end, cue.start)[-1:]
    )


def _introduces(lead_in: str) -> bool:
    return not lead_in.endswith((".", "!", "?"))


def _opens_with_pronoun(text: str) -> bool:
    first = sentence_of(" ".join(text.split(maxsplit=1)[:1]))
    return first.has_cue(CueKind.PRONOUN)


def _put_by_label(label: Sentence) -> Aside | None:
    kinds = [
        cue.kind for cue in label.cues if cue.kind in PUTS and cue.kind is not CueKind.CONDITION
    ]
    if label.has_cue(CueKind.OURS) or label.supposed:
        kinds = [
            kind
            for kind in kinds
            if kind not in (CueKind.CITATION, CueKind.OTHER_WORK, CueKind.ASSUMED)
        ]
    return Aside(PUTS[kinds[0]]) if kinds else None


@lru_cache(2**10)
def _put_by_heading(heading: str) -> Aside | None:
    sentence = sentence_of(heading)
    if len(sentence.words) > _LONGEST_TITLE or sentence.has_cue(
        CueKind.COMPARED, CueKind.ACHIEVED, *_OWN
    ):
        return None
    return next((_HEADS[cue.kind] for cue in sentence.cues if cue.kind in _HEADS), None)


def _supposed(quote: Quote, caption: str) -> Figure | None:
    """The prevalence that follows the figure, if they all follow theirs; else the one before it."""
    sentence, at = quote.sentence, quote.number.start
    if sentence.supposed:
        before = [figure for figure in sentence.supposed if figure.number.start < at]
        after = [figure for figure in sentence.supposed if figure.number.start > at]
        leads = sentence.supposed[0].number.start < sentence.figures[0].number.start
        return figure_of((before[-1] if (leads and before) or not after else after[0]).number)
    if quote.metrics == ("prevalence",):
        return None
    for label in map(sentence_of, (*_labels(quote), caption)):
        named = [figure for figure in label.named_figures if figure.metrics == ("prevalence",)]
        if len(named) == 1 and (label.text != caption or label.supposed):
            return figure_of(named[0].number)
    return None
