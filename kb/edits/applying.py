"""Making edits."""

from collections.abc import Iterable

from kb.edits.causes import with_cause, without_cause
from kb.edits.forms import AddCause, Edit, RemoveCause, Reword
from kb.edits.rewording import check_told_apart, reworded
from kb.knowledge import KnowledgeBase


def apply(kb: KnowledgeBase, edits: Iterable[Edit]) -> KnowledgeBase:
    """Make the edits in order, or raise a KBError that says why one can't be made."""
    for edit in edits:
        match edit:
            case Reword():
                before, kb = kb, reworded(kb, edit.place, edit.text)
                check_told_apart(before, kb, edit.place)
            case AddCause():
                kb = with_cause(kb, edit)
            case RemoveCause():
                kb = without_cause(kb, edit.key)
    return kb
