"""A finding's outcome in words. One whose rule needs review must never read as an all-clear."""

ALL_CLEARS = ("met", "not_applicable", "ready")


def outcome_words(outcome: str, needs_review: bool) -> str:
    words = outcome.replace("_", " ")
    return f"{words}, needs review" if needs_review and outcome in ALL_CLEARS else words
