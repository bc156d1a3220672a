"""What differs in the wording of one provision of an act, in a few short remarks."""

import re
from collections.abc import Iterator, Sequence

from docuclear.analysis.changes.callouts import negation_callouts, quantity_callouts, reversed_words
from docuclear.analysis.changes.duties import SentenceChange
from docuclear.analysis.changes.natures import ChangeClassifier
from docuclear.analysis.changes.passages import ComparedPassage
from docuclear.analysis.changes.replacements import Replacement, changed_references, replacements
from docuclear.analysis.changes.words import content_words, quoted
from docuclear.base.phrases import listed

_DEFINES = re.compile(
    r"(?:In [^‘“]{1,60})?[‘“]([^‘’“”]{1,80})[’”](?:[^.;\n]{0,120}? (?:means|includes|has the)| is an?)\b"
)
_AFTER_OPENING = re.compile(
    r"(?:Where|When|If|Without|Subject|In|For|Notwithstanding|Before|After|To)\b(?:(?!\b(?:shall|must)\b).)*, "
    r"(?=(?:the|an?|it|they|each|any|that|those|such|[A-Z]\w+)\b[^,]{0,120} (?:shall|must)\b)"
)
_PROHIBITS = re.compile(r"\b(?:prohibited|(?:shall|must|may) not) ?[:—]$", re.MULTILINE)
_MAX_EDITS, _MAX_OPENING_WORDS = 3, 6
_MAX_EDIT_WORDS, _CONTEXT_WORDS = 12, 3


def wording_remarks(classifier: ChangeClassifier, passages: Sequence[ComparedPassage]) -> Iterator[str]:
    for passage in passages:
        effect, term = classifier.effect(passage), _DEFINES.match(passage.before)
        if effect == "dropped" and term and any(term[1] in other.after for other in passages):
            continue  # the wording that took its place defines the term
        if effect == "editorial" and len(passages) == 1:
            yield "Only punctuation or minor words differ"
        elif effect == "name":
            yield f"Name changed throughout the act: {_replaced(classifier.edits[passage][0])}"
        elif effect == "reference" and (cited := changed_references(passage.before, passage.after)):
            was, now = (listed(each, _MAX_EDITS) if each else "" for each in cited)
            if was and now:
                yield f"Cross-reference: {was} → {now}"
            else:
                yield f"Cross-reference {'added' if now else 'dropped'}: {now or was}" if was or now else "Reordered"
        elif effect in ("reworded", "new", "dropped"):
            if found := classifier.sentences[passage]:
                yield from (_moved_sentence(each, passage) for each in found if each.other_place)
                yield from _sentence_remarks(classifier, [s for s in found if s.after or not s.other_place], passage)
            elif effect == "reworded":
                yield from _edit_remarks(classifier.edits[passage]) or ["Reordered"]


def _moved_sentence(sentence: SentenceChange, passage: ComparedPassage) -> str:
    other = sentence.other_place.citation if sentence.other_place else ""
    if sentence.after:
        return f"{'Moved' if sentence.after == passage.after else 'A sentence moved here'} from {other}"
    return f"{'Moved' if sentence.before == passage.before else 'A sentence moved'} to {other}"


def _sentence_remarks(
    classifier: ChangeClassifier, sentences: Sequence[SentenceChange], passage: ComparedPassage
) -> Iterator[str]:
    """What bears on duties comes first, as a reader may be shown only the start."""
    yield from (f"Obligation {each.duty}" for each in sentences if each.duty in ("softened", "hardened"))
    edits: list[Replacement] = []
    for each in sentences:
        if each.before and each.after:
            own = replacements(each.before, each.after)
            if own and (term := _DEFINES.match(each.after)):
                yield f"Definition of “{term[1]}” changed"
            found = [*quantity_callouts(each.before, each.after), *reversed_words(each.before, each.after)]
            if any(negation_callouts(edit.old, edit.new) and sum(map(len, edit.words)) < 3 for edit in own):
                found += negation_callouts(each.before, each.after)
            yield from found
            said = set(content_words(" ".join(found)))
            edits += [edit for edit in own if not {*edit.words[0], *edit.words[1]} <= said]
    added, dropped = [s for s in sentences if not s.before], [s for s in sentences if not s.after]
    is_replaced = all(any(each.duty == duty for each in sentences) for duty in ("added", "dropped"))
    shown = [*_most_telling(added), *_most_telling([s for s in dropped if not (is_replaced and s.duty == "dropped")])]
    if added and not passage.before and added[0] not in shown and passage.after.startswith(added[0].after):
        yield _whole_sentence(classifier, added[0], False)  # a new provision's opening says what the rest is about
    if len(added) == len(dropped) == 1 and not (added[0].duty or dropped[0].duty or _terms([*added, *dropped])):
        shown, edits = [], [*edits, Replacement(dropped[0].before, added[0].after)]
    if redefined := _terms(added) & _terms(dropped):
        shown = [each for each in shown if not _terms([each]) & redefined]
        yield from (f"Definition of “{term}” changed" for term in sorted(redefined))
    yield from (_whole_sentence(classifier, each, is_replaced) for each in shown if each.duty in ("added", "dropped"))
    yield from _edit_remarks(edits)
    yield from (_whole_sentence(classifier, each, False) for each in shown if each.duty not in ("added", "dropped"))
    yield from quantity_callouts("\n".join(s.before for s in dropped), "")
    yield from quantity_callouts("", "\n".join(s.after for s in added))


def _terms(sentences: Sequence[SentenceChange]) -> set[str]:
    return {term[1] for each in sentences if (term := _DEFINES.match(each.before or each.after))}


def _most_telling(sentences: Sequence[SentenceChange]) -> list[SentenceChange]:
    definitions = [each for each in sentences if _DEFINES.match(each.before or each.after)]
    duties = [each for each in sentences if each.duty and each not in definitions]
    return [*duties[:1], *definitions[:_MAX_EDITS]] or list(sentences[:1])


def _whole_sentence(classifier: ChangeClassifier, sentence: SentenceChange, is_replaced: bool) -> str:
    words, verb = sentence.after or sentence.before, "added" if sentence.after else "dropped"
    if term := _DEFINES.match(words):
        return f"Definition of “{term[1]}” {verb}"
    if sentence.duty in ("softened", "hardened"):
        return f"{verb.capitalize()}: {quoted(words)}"
    if sentence.duty and (lead_in := sentence.part_of):
        duty = "prohibition" if _PROHIBITS.search(lead_in.text) else "obligation"
        if classifier.is_of_whole_duty(sentence):
            return f"Part of the {duty} {verb} in {lead_in.citation}: {quoted(words)}"
        return f"{'Added to' if sentence.after else 'Dropped from'} the {duty} in {lead_in.citation}: {quoted(words)}"
    if sentence.duty:
        return f"Obligation {'rewritten' if is_replaced else verb}: {quoted(_main_clause(words))}"
    return f"{verb.capitalize()}: {quoted(words)}"


def _main_clause(sentence: str) -> str:
    """A long opening condition would use up the quotation before it says who must do what."""
    found = _AFTER_OPENING.match(sentence)
    return f"… {sentence[found.end() :]}" if found and len(found[0].split()) > _MAX_OPENING_WORDS else sentence


def _edit_remarks(edits: Sequence[Replacement]) -> list[str]:
    """The longest edits, in the order of the text."""
    distinct = list({edit.words: edit for edit in reversed(edits)}.values())[::-1]
    # Words that are dropped at one place and added at another have only changed their place.
    shifted = {edit.words[0] for edit in distinct if not edit.words[1]} & {
        e.words[1] for e in distinct if not e.words[0]
    }
    distinct = [
        e._replace(old=e.new) if e.words[1] in shifted and not e.words[0] else e
        for e in distinct
        if e.words[1] or e.words[0] not in shifted
    ]
    longest = sorted(distinct, key=lambda edit: -len(edit.old) - len(edit.new))[:_MAX_EDITS]
    shown = [_replaced(edit) for edit in distinct if edit in longest]
    return ["; ".join(shown) + ("; and other changes" if distinct[_MAX_EDITS:] else "")] if shown else []


def _replaced(edit: Replacement) -> str:
    was, now = (quoted(text, _MAX_EDIT_WORDS) for text in (edit.old, edit.new))
    if edit.old == edit.new:
        return f"{now} moved within it"
    if content_words(edit.old) and content_words(edit.new):
        return f"{was} → {now}"
    if edit.words[0]:
        return f"{was} dropped"
    context = " ".join(edit.follows.split()[-_CONTEXT_WORDS:])
    return f"{now} added after {quoted(context)}" if content_words(context) else f"{now} added"
