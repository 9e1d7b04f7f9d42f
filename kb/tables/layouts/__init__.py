"""The shapes in which people keep a table. A new one is a module that fits `Layout`, and its line in `LAYOUTS`."""

from collections.abc import Iterator
from typing import Protocol

from kb.tables.building.facts import Found, Gathered
from kb.tables.layouts import cases, codes, links, lists, matrix, rules
from kb.tables.plan import Plan, Proposal
from kb.tables.shape.table import Table


class Layout(Protocol):
    LABEL: str  # on the button that chooses it
    SENTENCE: str  # in the report
    ROLES: tuple[str, ...]  # that its builder uses, besides the outcome

    def propose(self, table: Table) -> Iterator[Proposal]:
        """Offer each way to read the table so, however poor: the operator may insist on one."""

    def build(self, plan: Plan, declared: Gathered) -> Iterator[Found]:
        """Do just what the plan says. `declared` is what the extra sheets hold."""


# The most particular first: any table could pass for a chart or for past cases.
LAYOUTS: dict[str, Layout] = {
    "codes": codes,
    "lists": lists,
    "links": links,
    "rules": rules,
    "matrix": matrix,
    "cases": cases,
}
