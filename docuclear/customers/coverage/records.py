"""What a run did not assess. It is stored with the run."""

from msgspec import Struct, field


class SuggestedRegime(Struct, frozen=True):
    """A regime that the customer does not follow, and may have to."""

    regime: str
    reason: str | None  # None while it depends on the questions
    questions: dict[str, str] = {}  # by the name of each missing fact


class Coverage(Struct, frozen=True):
    regimes_without_rules: tuple[str, ...]
    regimes_without_sources: tuple[str, ...]
    acts_not_loaded: tuple[str, ...]  # that its rules cite
    duties: int | None  # that bind it in the legislation that is loaded; None where that cannot be told for any text
    uncovered_duties: int | None
    texts_undecided: int  # those whose duties are not counted, because its roles under them are not known
    suggested_regimes: tuple[SuggestedRegime, ...]


class UncoveredDuty(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    citation: str
    unit: str | None
    heading: str | None  # of the unit
    text: str


class TextCoverage(Struct, frozen=True):
    """The duties that one piece of legislation lays on the customer. These are worked out again, and not stored."""

    source_id: str = field(name="sourceId")
    title: str
    duties: int | None  # None where its roles under this text are not known
    uncovered: tuple[UncoveredDuty, ...]
