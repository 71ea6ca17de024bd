"""What the words so far have settled, for a statement that leaves some of it unsaid."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from tracer.core.events import Shape
from tracer.marking.observer import COUNT
from tracer.marking.reading.facts import OPTION, PAIR, Fact, Facts, Partition, Points, Referent
from tracer.marking.reading.figures import figures
from tracer.marking.reading.guesses import Guesses
from tracer.marking.reading.names import folded
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import CELL, HEADING, SUPPOSED, Token, kinds, points_of, unlisted
from tracer.marking.reading.usage import Usage
from tracer.marking.reading.vocabulary import Vocabulary

_SHOWN = str.maketrans(CELL + HEADING, " |", SUPPOSED)
SURE = 2.5  # the most that a reading may cost, if it is to be marked wrong
UNSAID = 3.0  # of a subject that nobody named
AGAINST = 6.0  # of going against a word


@dataclass(frozen=True)
class When:
    """The place in the run that the words have named."""

    count: int | None = None
    own: bool = False  # it was named in this sentence
    closing: bool = False  # no other is named later
    final: bool = False
    first: bool = False  # initial
    new: bool = False
    after: bool = False  # the step that is named is over
    former: bool = False  # the value has since changed
    reached: int = 0  # the time of the last fact that was told
    passing: bool = False  # the count is only implied, by `initially`, a cut or `3 clusters`
    spent: bool = False  # the round's last table has been told
    ended: bool = False  # a result has been told
    bare: bool = False  # all is told in a few words, and nothing of the kind follows

    @property
    def open(self) -> bool:
        """Whether no words say when, so that what is true of another round may be of that."""
        return (self.count is None or self.passing) and not (self.own or self.final or self.bare)


@dataclass
class Phrase:
    """The words round a value."""

    lead: Sequence[Token]
    tail: Sequence[Token]
    when: When
    compared: bool = False
    mentions: list[tuple[frozenset[Referent], float]] = field(default_factory=list)
    others: "Phrase | None" = None  # the same without the points that follow `to` or `from`
    named: dict[Referent, float] = field(default_factory=dict)
    subjects: list[Collection[str]] = field(default_factory=list)  # the nearest first
    cell: bool = False  # the value stands in a table
    meaning: str = ""  # the table for which the student uses these words

    @property
    def passing(self) -> bool:
        """Whether the value is only compared, as in `because 3.16 < 4.24`."""
        if any(re.match(r"\(.*\w\w", own.idle) for own in self.lead[-1:] if own.kind == "="):
            return True  # `(its nearest neighbour is 4.12 away)`
        form = kinds(self.lead).rstrip("=OS")
        return form.endswith("<") or (self.compared and not re.search("[^=]=$", kinds(self.lead)))


class Context:
    def __init__(
        self, words: Vocabulary, facts: Facts, text: str, guess: Guesses, usage: Usage
    ) -> None:
        self.words, self.facts, self.data = words, facts, words.problem.data
        self.text, self.guess, self.usage = text, guess, usage
        self.passed_over = 0  # points that no statement has taken up
        self.wording = ""  # of the sentence's last value
        self.found: list[Statement] = []
        self.when = When()
        self.prose = False  # whether the sentence has many words that we pass over
        self.wordy = False  # whether any has
        self.defined: dict[str, Points] = {}  # the clusters that the student has named
        self.table = ""  # of the last value
        self.told: set[tuple[str, int | None]] = set()  # the tables that have been spoken of
        self.cells: set[Fact] = set()  # and their cells
        self.borne: set[Fact] = set()  # those that were given rightly
        self.held: int | None = None  # the step that this sentence is telling
        self.topic: list[Token] = []  # the points that the last sentence on points began with
        self.topical = False  # whether that is this sentence
        self.head: list[Token] = []  # the point of a sentence that opens `A:`
        self.offset = 0  # by how many the student's count of steps is ahead of ours
        self.by_center: set[int | None] = set()  # the rounds in which centres went by our numbers
        self.number = 0  # of the sentence
        self.tokens: Sequence[Token] = ()  # of the whole text
        self.sentence: Sequence[Token] = ()
        self.lists: list[Token] = []  # of points, as they came
        self._recent: dict[Referent, float] = {}
        self._subjects: dict[str, float] = {}
        self.last: frozenset[Referent] = frozenset()  # the sentence's last mention

    @property
    def sure(self) -> float:
        """Prose may say anything, so it must spell out more of what it means."""
        return SURE / 2 if self.prose else SURE

    def quote(self, start: int, end: int) -> str:
        return self.text[start:end].translate(_SHOWN)

    def statement(self, tokens: Sequence[Token], lead: Sequence[Token] | None = None) -> Statement:
        """Begin one. Only in its `lead` does a word that we do not know cast doubt on it."""
        start = min(token.start for token in tokens)
        text = self.quote(start, max(token.end for token in tokens)).strip(":, ")
        lead = tokens if lead is None else lead
        # Words that stand apart from the last subject, and before it, do not change what it names.
        apart = re.match(r".*[^?](?=[SC][^SC]*$)(?<![S?])", kinds(lead))
        unknown = " ".join(t.text for t in lead[apart.end() if apart else 0 :] if t.kind == "?")
        names = tuple(name for token in tokens if token.kind in "SC" for name in token.names)
        sure = not unknown and "H" not in kinds(tokens)
        self.found.append(
            Statement(text, start, {self.number}, sure=sure, unknown=unknown, names=names)
        )
        return self.found[-1]

    def begin(self) -> None:
        """A new sentence."""
        self.guess.sentence = self.number = self.number + 1
        self.wording, self.head = "", []
        self._recent = {r: max(c, 1) + 0.5 for r, c in self._recent.items() if c < 3}
        self._subjects = {name: min(max(c, 1) + 0.3, 2) for name, c in self._subjects.items()}
        self.last, self.held, self.topical = frozenset(), None, False

    def remember(self, tokens: Sequence[Token]) -> None:
        for before, token in zip([None, *tokens], tokens, strict=False):
            aimed = token.kind == "L" and self.words.aims(before, token)  # the subject stays
            if token.kind in "SC" or (token.kind == "T" and token.names):
                self._subjects = {name: min(c + 0.3, 2) for name, c in self._subjects.items()}
                self._subjects |= dict.fromkeys(token.names, 0.8)
            for referents in self._mentions(token):
                self._recent = {r: c + 0.1 * (c < 1.4) for r, c in self._recent.items()}
                self._recent |= dict.fromkeys(referents, 0.3 + 0.4 * aimed)
                self.last = referents | self.last if aimed else referents
            self.lists += [token] * (token.kind == "L")

    def subject(self, names: Iterable[str]) -> float:
        """The cost of taking the words so far to be about one of these tables."""
        return min((self._subjects.get(name, UNSAID) for name in names), default=UNSAID)

    def referents(self, token: Token) -> frozenset[Referent]:
        found: set[Referent] = {token.set} if token.points else set()
        if token.kind == "R":
            return frozenset([(token.names[0], token.tag)])
        if token.kind == "G" and token.text[:1] != "{":  # `AB`
            found.add((PAIR, token.set))
        if token.kind == "V":
            place = [figures(own.text)[0].value for own in token.inner]
            found |= {own for own in self.facts.places if _near(own, place)}
        if token.kind == "T":
            found |= {token.tag or folded(token.text), folded(token.tag)}
            found |= set(re.findall(r"(?<![a-z])[a-z](?![a-z\d])", folded(token.text)))  # `B簇`
            found |= {own for own in [self.set_of(token)] if own}
            if token.tag.isdecimal() and self.words.numbers_points(token.names):  # `s1`
                found.add(frozenset([int(token.tag) - 1]))
        elif token.kind == "P":
            found |= {token.tag} if token.tag else set()
        return frozenset(found - {""})

    def written(self, sets: Iterable[Points]) -> str:
        own = sorted(map(sorted, sets))
        return " ".join("{" + ", ".join(self.data.named(points)) + "}" for points in own)

    def set_of(self, token: Token) -> Points | None:
        if token.kind != "T":
            return token.set if token.points else None
        return self.defined.get(token.tag or folded(token.text))

    def _mentions(self, token: Token) -> list[frozenset[Referent]]:
        if token.kind == "L":  # a list may also name the one cluster that it makes
            return [self.referents(own) | {token.set} for own in token.inner]
        if token.kind == "C":
            union = {frozenset(points_of(token.inner))} if kinds(token.inner) == "PP" else set()
            return [self.referents(own) | union for own in token.inner]
        counts = token.kind == "R" and token.names[0] != self.words.clock
        return [self.referents(token)] if token.kind in "PGXTV" or counts else []

    def phrase(
        self, lead: Sequence[Token], tail: Sequence[Token] = (), compared: bool = False
    ) -> Phrase:
        phrase = Phrase(lead, tail, self._when([*lead, *tail]), compared)
        phrase.cell = bool(lead) and HEADING in self.text[lead[0].start : lead[-1].end]
        for place, token in enumerate([*reversed(lead), *tail]):
            after = place >= len(lead)
            pointed = after or (place == len(lead) - 2 and lead[0].kind == "=")  # `to m2: 5`
            for referents in reversed(self._mentions(token)):
                nearest = not phrase.mentions or token.kind == "C" or phrase.cell
                weight = (AGAINST if nearest else 2) / (1 + after)
                phrase.mentions.append((referents, min(weight, 2) if compared else weight))
                phrase.named |= dict.fromkeys(referents, 0)
            if token.kind in "SCO" or (token.kind == "T" and token.names and not pointed):
                option = (OPTION, COUNT) if token.text.lower() == "k" else (OPTION,)
                phrase.subjects.append(option if token.kind == "O" else token.names)
        if not phrase.mentions and self.head and not self.facts.numbered:
            phrase.mentions.append((self.referents(self.head[0]), 1))
            phrase.named[self.head[0].set] = 0
        phrase.named = self._recent | phrase.named
        every = [*lead, *tail]
        pairs = zip([None, *every], every, strict=False)
        aims = [t for before, t in pairs if t.kind in "LT" and self.words.aims(before, t)]
        if len(aims) == 2 and self.words.is_from(aims[0]) and not self.words.is_from(aims[1]):
            aims = aims[1:]  # `from A to B`
        if aims:
            lead, tail = ([token for token in own if token not in aims] for own in (lead, tail))
            phrase.others = replace(self.phrase(lead, tail, compared), others=None)
        return phrase

    def worded(self, phrase: Phrase, value: Token) -> str:
        """The words before a value, without its headings. With none, those before it hold."""
        text, at = "", min(token.start for token in (*phrase.lead, value))
        for token in unlisted(phrase.lead):
            for key in token.inner if token.kind == "C" else [token] * (token.kind in "PGXRV"):
                text, at = text + self.text[at : key.start], max(key.end, at)
        text += self.text[at : value.start]
        said = re.sub(r"[\W\d_]", "", text.lower()) + kinds(phrase.tail)
        bare = kinds(phrase.lead).replace("=", "") in ("", "L") and len(said) < 3
        self.wording = (self.wording if bare else said) or kinds(phrase.lead)
        phrase.meaning = self.usage.meanings.get(self.wording, "")
        return self.wording

    def count(self, token: Token) -> int:
        return int(token.tag) - self.offset

    def _when(self, tokens: Sequence[Token]) -> When:
        """`13.33 (iteration 2)` has its own time."""
        counts = [t for t in tokens if t.kind == "R" and t.names[0] == self.words.clock]
        own = replace(self.when, count=self.count(counts[0]), own=True) if counts else self.when
        return replace(own, final=own.final and not (counts and "F" not in kinds(tokens)))

    def spoke_of(self, facts: Sequence[Fact]) -> None:
        """The next value may be of the same table, and leave out a heading that stays."""
        self.table = facts[-1].name
        self.cells.update(facts)
        heads = (own for key in facts[-1].keys for own in key.referents if own in self._recent)
        self._recent |= {own: min(self._recent[own], 0.3) for own in heads}

    def tell(self, fact: Fact | Partition, name: str = "") -> None:
        """Note that the student has spoken of this."""
        if fact.time is not None:
            moved = isinstance(fact, Fact) and fact.shape == Shape.VECTOR
            spent = moved and fact.time == self.when.count and ("", fact.time) in self.told
            self.when = replace(
                self.when, reached=fact.time, ended=False, spent=spent or self.when.spent
            )
            stepped = self.words.clock == "step" and isinstance(fact, Fact)
            self.held = (
                fact.time if stepped and not (isinstance(fact, Fact) and fact.joint) else None
            )
        elif fact.final and self.words.clock == "round":
            self.when = replace(self.when, ended=True)
        self.told.add((name, fact.time))


def _near(place: Sequence[float], written: Sequence[float]) -> bool:
    pairs = zip(place, written, strict=False)
    return len(place) == len(written) and all(abs(a - b) < 0.07 for a, b in pairs)
