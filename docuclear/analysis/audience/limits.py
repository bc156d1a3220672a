"""Whether a provision can reach someone at all, given the scope clauses and headings that it stands under."""

import re
from collections.abc import Iterator
from functools import cache

from docuclear.analysis.audience.act_index import ActIndex
from docuclear.analysis.audience.parties import stemmed
from docuclear.analysis.audience.passages import ActPassage, ActUnit, holders_of
from docuclear.analysis.audience.records import Concern
from docuclear.analysis.audience.role_matcher import RoleMatcher
from docuclear.analysis.audience.roles import RoleMatch, TermAnswer
from docuclear.analysis.audience.scope import ScopeClause
from docuclear.documents.document import Provision

_FOR_PART = re.compile(
    r"(?:^|[Ff]or the purposes of |^In relation to [\w ]+ of |\bunder )(?P<part>Part \w+)"
    r"(?: of this Act)?(?:$|,| \(| makes)(?! ?(?:Part|\d|or\b|and\b))"
)


class ScopeLimits:
    """A result that does not reach is a bar. One that does says that the customer is, or may be, within the scope."""

    def __init__(self, act: ActIndex, matcher: RoleMatcher) -> None:
        self._act, self._matcher = act, matcher
        self._parts = {clause.grouping.citation: clause for clause in act.scopes.values()}
        self.on = cache(self._on)

    def ruled_out_subject(self, text: str) -> TermAnswer | None:
        stems = stemmed(text)
        return next(
            (a for phrase, a in self._matcher.subjects.items() if a.holds is False and _limits(stems, phrase)), None
        )

    def _on(self, passage: ActPassage) -> Concern | None:
        found = [self._by_clause(clause, passage) for clause in self._clauses_over(passage)]
        limits = [*filter(None, found), *self._by_headings(passage)]
        return min(limits, key=lambda limit: (limit.reaches, limit.is_certain), default=None)

    def _clauses_over(self, passage: ActPassage) -> Iterator[ScopeClause]:
        containers = self._act.containers(passage.provisions[0])
        introducing = self._act.introducing(containers[-1]) if containers else []
        shared = set.intersection(*(set(unit.above) for unit in introducing)) if introducing else set()
        for container in (*containers, *sorted(shared, key=lambda each: each.key)):
            if container.key in self._act.scopes:
                yield self._act.scopes[container.key]
        for words in (passage.text.partition("\n")[0], *(each.heading or "" for each in containers)):
            if (found := _FOR_PART.search(words)) and found["part"] in self._parts:
                yield self._parts[found["part"]]

    def _by_clause(self, clause: ScopeClause, passage: ActPassage) -> Concern | None:
        about, ground = clause.grouping.citation, clause.unit.provision.citation
        if clause.parties:
            match = self._matcher.best(each for each in clause.parties if each not in clause.conditional)
            special = self._matcher.best(clause.conditional)
            # Someone who could come in only by a special route is shown that route, and not all that lies beyond it.
            if special and not match and (special.is_certain or _shares_chapter(passage.unit, clause.unit)):
                match = special
            match = match or self._as_agent(clause, passage)
            if match or not self._matcher.held:
                return Concern("in scope", match or self._matcher.main_role, about, ground=ground)
            return Concern("out of scope", None, about, tuple(clause.parties), ground)
        answers = [self._subject_of(limb) for limb in clause.limbs]
        if all(answer and answer.holds is False for answer in answers) and answers[0]:
            return Concern("other subject", about=answers[0].term)
        if any(answer and answer.holds for answer in answers):
            return Concern("in scope", self._matcher.main_role, about, ground=ground)
        return None

    def _as_agent(self, clause: ScopeClause, passage: ActPassage) -> RoleMatch | None:
        """One who works for a party within the scope is reached where named. One who may do so, where bound."""
        for noun, match in self._matcher.acting_for(clause.parties).items():
            named = (*holders_of(passage.unit.duties), *(passage.mentions if match.is_certain else ()))
            if any(each.party.head == noun for each in named):
                return match
        return None

    def _subject_of(self, text: str) -> TermAnswer | None:
        stems = stemmed(text)
        return next((answer for phrase, answer in self._matcher.subjects.items() if phrase in stems), None)

    def _by_headings(self, passage: ActPassage) -> Iterator[Concern]:
        holders = dict.fromkeys((passage.unit.provision, *self._act.containers(passage.provisions[0])))
        headings = [stemmed(each.heading) for each in holders if each.heading]
        subjects = self._matcher.subjects.items()
        if any(a.holds and phrase in passage.stems and phrase not in "".join(headings) for phrase, a in subjects):
            return  # it goes beyond its heading, to something that the customer does deal with
        for phrase, answer in subjects:
            is_limited = answer.holds is False and any(_limits(heading, phrase) for heading in headings)
            if is_limited and not self._classifies(passage, phrase):
                yield Concern("other subject", about=answer.term)

    def _classifies(self, passage: ActPassage, phrase: str) -> bool:
        """A change to what counts as the subject may overturn the customer's answer that it has none."""
        is_annexed = passage.unit.provision.kind in ("annex", "schedule")
        deciding = [passage, *(self._act.referring_to(passage) if is_annexed else ())]
        return any(
            each.unit.purpose in ("reach", "definitions") and phrase in stemmed(each.unit.heading) for each in deciding
        )


def _limits(heading: str, phrase: str) -> bool:
    """In "AI systems and general-purpose AI models", neither subject is a limit."""
    before, found, after = heading.partition(phrase)
    return bool(found) and not before.endswith((" and", " or", " ,")) and not after.startswith(("and ", "or ", ", "))


def _shares_chapter(unit: ActUnit, other: ActUnit) -> bool:
    def chapter(each: ActUnit) -> Provision | None:
        return next((grouping for grouping in each.above if grouping.label), None)

    return chapter(unit) == chapter(other)


def within(concern: Concern, limit: Concern | None) -> Concern:
    """What reaches a customer only if it is within a Part's scope is as doubtful as that is."""
    doubt: RoleMatch | None = limit.match if limit and not limit.is_certain else None
    return concern._replace(match=doubt) if doubt and concern.reaches else concern
