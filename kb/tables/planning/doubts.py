"""A reading is taken unasked only if it leaves nothing in doubt. The test is the same for every layout.

Its rows must have the layout's shape, no other column may have as good a claim to be the outcome, each column must suit
the role that it gets, and no more particular layout may do nearly as well.
"""

from collections import Counter
from collections.abc import Sequence

from kb.tables.cells import values, words
from kb.tables.plan import Fit, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column

PHRASES = 0.25  # of a chart's columns. More than that, and they may be what the table is about
SPARE = 2  # columns that could be asked, which a reading may leave out if a header names its signs or its codes


def is_plain(proposal: Proposal, found: Sequence[Proposal]) -> bool:
    """`found` holds all readings, in the order of the layouts."""
    if proposal.fit < Fit.LIKELY or guesses(proposal) or not is_evident(proposal, found):
        return False
    earlier = (p for p in found[: found.index(proposal)] if p.outcome is proposal.outcome or p.is_lookup)
    return _is_headed(proposal) or not any(p.layout != proposal.layout and _is_close(p) for p in earlier)


def is_evident(proposal: Proposal, found: Sequence[Proposal]) -> bool:
    """Tell whether the outcome is beyond doubt. What is looked up leads to its own."""
    outcome = proposal.outcome
    if outcome.hint == "outcome" or proposal.is_lookup:
        return True
    is_denied = clues.rank(outcome) < 0 or outcome.hint != outcome.sure_hint
    if is_denied or _is_sparse(proposal) or clues.is_people(outcome, proposal.table):
        return False
    others = [p for p in found if p.outcome is not outcome and not p.is_lookup]
    if not clues.rank(outcome):
        return _is_unspoken(proposal) and not any(_is_close(p) and not _is_last(p) for p in others)
    unclaimed = set(_unclaimed(proposal))
    return not any(_is_rival(other, proposal) for other in others if other.outcome in unclaimed)


def _is_sparse(proposal: Proposal) -> bool:
    """Tell whether most rows would be left out, for naming no result. A download's names mean just what they say."""
    is_download = any("listed" in column.wish for column in proposal.table.columns)
    nameless = sum(
        count for cell, count in Counter(proposal.outcome.cells[: clues.ROWS]).items() if values.is_blank(cell)
    )
    return proposal.rest == "question" and not is_download and nameless > 0.75 * min(clues.ROWS, proposal.table.height)


def _is_unspoken(proposal: Proposal) -> bool:
    """Tell whether nothing speaks against an outcome that was found by its cells alone."""
    outcome, others = proposal.outcome, proposal.table.besides(proposal.outcome)
    telling = clues.FINDINGS if proposal.columns("sign") else (*clues.FINDINGS, *clues.SEEN, "fix")
    has_names = any(column.is_text and column.is_unique for column in _unclaimed(proposal))
    is_other = outcome.mention not in (outcome.hint, *clues.FINDINGS) or (outcome.is_wordy and has_names)
    is_other |= outcome.holds == "prose"
    if proposal.rest == "question" and not proposal.is_log:  # a chart's names tell its rows apart best
        is_other |= any(c.is_text and outcome.distinct < c.distinct == len(c.cells) for c in _unclaimed(proposal))
    return not is_other and not any(column.mention in telling for column in others)


def _is_rival(other: Proposal, proposal: Proposal) -> bool:
    """Tell whether another reading's outcome has a claim beside one that has a telling header."""
    column, outcome = other.outcome, proposal.outcome
    own, rank = clues.rank(outcome), clues.rank(column)
    is_before = column.position < outcome.position
    is_label = column.word in words.BARE_NAMES and own > 1 and outcome.word not in words.TRAITS and proposal.is_log
    if is_label or clues.is_people(column, proposal.table) or column.hint == "id":
        return False
    is_known = column.word in words.TRAITS or (column.hint, outcome.hint) == ("fault", "cause")
    if proposal.is_log and is_before and own > 1 and is_known:  # such as the patient's species
        return False
    if proposal.is_log and column.hint == "advice" and not rank:  # it may be what the rest leads to
        return True
    if outcome.hint == "hypothesis" and column.hint == "cause":  # a fact about each disease
        return proposal.is_log and not proposal.columns("sign")
    if not is_before and column.is_unique and column.hint == outcome.hint:  # such as a Latin name after the common one
        return False
    is_finer = column.distinct > outcome.distinct or outcome.hint in ("cause", "name", "class")
    if is_before and is_finer and column.holds == "words" and not column.is_codes and not column.is_repeating:
        return rank > 0 or (rank == 0 and own == 1 and column.is_unique and not proposal.is_log)
    return rank > 1 or (own == 1 and _is_close(other) and (rank > 0 or not (_is_last(other) or guesses(other))))


def _is_last(proposal: Proposal) -> bool:
    """Tell a reading as cases that rests only on the habit of putting the outcome last, as any chart would allow."""
    return proposal.is_log and not (proposal.outcome.is_text and proposal.table.height >= clues.MANY)


def _is_close(proposal: Proposal) -> bool:
    return proposal.fit >= Fit.LIKELY and guesses(proposal) <= 1


def _is_headed(proposal: Proposal) -> bool:
    """Tell whether a header says what users are asked. A Fault is that only beside a header such as Cause."""
    signs = [c for c in proposal.columns("sign") if c.hint != "fault" or clues.rank(proposal.outcome) > 2]
    return proposal.is_lookup or any(map(clues.heads_signs, signs))


def guesses(proposal: Proposal) -> int:
    """Count the columns whose role is only a guess."""
    free, is_headed = [c for c in _unclaimed(proposal) if c.sample and not c.wish], _is_headed(proposal)
    count = int(proposal.is_guess or (bool(proposal.columns("sign")) and not is_headed and proposal.fit < Fit.PLAIN))
    if proposal.rest == "question":
        return count + len(_doubtful_questions(proposal, free))
    answers = [column for column in clues.answers(free) if column.holds != "chances" or not is_headed]
    varying = [column for column in answers if not clues.determines(proposal.outcome.carried, column.cells)]
    is_spare = not answers[SPARE:] and (proposal.fit is Fit.PLAIN or not varying[1:])
    return count + (0 if is_headed and is_spare else len(answers))


def _doubtful_questions(proposal: Proposal, free: list[Column]) -> list[Column]:
    """List the columns that a chart or a table of cases would ask, though they hint at another layout."""
    outcome, phrases = proposal.outcome, [column for column in free if _is_phrases(column)]
    if not proposal.is_log:
        asked = clues.answers(free)
        if _only_sort(proposal, asked) or _only_name(asked) or _share_signs(free):
            return free
    is_many = len(phrases) > PHRASES * len(free) or any(column.mention for column in phrases)
    is_grouped = outcome.position == 0 and 3 * outcome.runs < proposal.table.height  # as links are
    is_many |= (is_grouped or not outcome.hint) and any(column.holds == "words" for column in phrases)
    is_many |= outcome.hint == "fault" and any(c.position == outcome.position + 1 for c in phrases)  # its cause
    return phrases if is_many else []


def _only_sort(proposal: Proposal, asked: list[Column]) -> bool:
    """Recognise a few columns of words that can't tell the rows apart, or that stand between a problem and its fix."""
    if not 0 < len(asked) <= SPARE + 1 or not any(column.is_text for column in asked):
        return False
    is_manual = proposal.outcome.is_wordy and bool(proposal.columns("fix", "advice"))
    kinds = {*zip(*(column.cells for column in asked), strict=True)}
    return is_manual or (all(column.is_text for column in asked) and 3 * len(kinds) < proposal.outcome.distinct)


def _only_name(asked: list[Column]) -> bool:
    """Recognise questions that have no wording, or a lone one that is just another name for each row."""
    is_name = len(asked) == 1 and asked[0].is_text and asked[0].is_unique and asked[0].distinct > 3
    return is_name or not all(column.is_headed for column in asked)


def _share_signs(columns: list[Column]) -> bool:
    """Recognise a few columns of lists with items in common, such as what points to a fault and what rules it out."""
    if not 1 < len(columns) <= SPARE + 1 or not all(column.is_text for column in columns):
        return False
    lists = [[values.items(words.plain(cell)) for cell in column.sample] for column in columns]
    first, *others = ({item for items in own for item in items} for own in lists)
    return all(any(items[1:] for items in own) for own in lists) and 2 * len(first & set().union(*others)) > len(first)


def _unclaimed(proposal: Proposal) -> list[Column]:
    return proposal.table.besides(*(entry.column for entry in proposal.entries))


def _is_phrases(column: Column) -> bool:
    """Recognise what is more often signs, messages or fixes than the answers to one question."""
    if not column.is_text or column.hint not in ("", "sign", "error", "cause", "fault", "fix", "advice"):
        return False
    if len(column.counts) <= (clues.MANY / 2 if column.is_repeating else 2):
        return False
    is_many = len({state for cell in column.sample for state in values.states(cell)}) > 2 * clues.MANY
    is_figures = not any(map(str.isalpha, "".join(column.sample)))  # in a form that isn't read, such as 30 (1.9)
    return column.is_wordy or is_many or is_figures or (column.mention in ("sign", "error") and not column.is_repeating)
