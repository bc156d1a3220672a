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
    texts_undecided: int  # those that may hold duties which are not counted, as where its roles are not known
    suggested_regimes: tuple[SuggestedRegime, ...]


class UncoveredDuty(Struct, frozen=True):
    citation: str
    unit: str | None
    heading: str | None  # of the unit
    text: str
    role: str
    is_certain: bool  # false where the profile does not show that the duty is this customer's


class TextCoverage(Struct, frozen=True):
    """The duties that one piece of legislation lays on the customer. These are worked out again, and not stored."""

    source_id: str = field(name="sourceId")
    title: str
    duties: int | None  # None where that cannot be told
    uncovered: tuple[UncoveredDuty, ...]
    doubt: str | None = None  # why its duties are not counted, or not all of them
