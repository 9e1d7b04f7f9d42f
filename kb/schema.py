"""The native YAML and JSON format, which every reader produces. `kb/resolving.py` makes a KB of it.

A field that is `auto` by default is None here. Leaving a field out always means the same as writing its default.
"""

from typing import Annotated, Literal

from pydantic import Field

from kb import limits
from kb.evidence import LinksByQuestion
from kb.fields import Auto, Name, Number, Positive, Probability, Weight
from kb.knowledge import BACKGROUND, Activation, Blanks, Check
from kb.questions import Question
from kb.rules import Rule
from kb.settings import NEEDING_LINKS, Settings
from kb.vocabulary import About, Hypothesis, Outcome

ModelName = Literal["independent", "exclusive", "rules"]


class QuestionEntry(Question):
    background: Probability = Field(BACKGROUND, description="P(yes) for the hypotheses that don't list the question.")
    weight: Auto[Weight] = Field(None, description="The attribute weight, in a KB of rules or cases.")


class HypothesisEntry(Hypothesis):
    prior: Weight | None = Field(None, description="A probability; in the exclusive model, any count or weight.")
    utility: Number | None = Field(None, description="The number that this grade of a numeric outcome stands for.")
    evidence: LinksByQuestion = Field({})


class KBFile(Settings, About):
    model: Auto[ModelName] = Field(None, description="Evidence is independent unless this says otherwise.")
    answer_error: Auto[Annotated[Probability, Field(lt=0.5)]] = Field(None, description="The chance of a slip.")
    activation: Activation = Field("product", description="How a rule's conditions combine.")
    sharpness: Auto[Annotated[Positive, Field(le=1000)]] = Field(None, description="The power of a match.")
    shrinkage: Auto[Probability] = Field(None, description="In the exclusive model, how far a case leans on its class.")
    margin: Auto[Weight] = Field(None, description="The usual error of a numeric outcome, which widens its spread.")
    blanks: Auto[Blanks] = Field(None, description="In cases, what an empty cell of a yes/no question means.")
    tune: bool = Field(True, description="Choose the settings that aren't given by trying them on the cases.")
    learnt: bool = Field(False, description="The settings have been chosen, so the cases are used as they stand.")

    estimate: Outcome | None = None
    questions: dict[Name, QuestionEntry] = Field(min_length=1, max_length=limits.QUESTIONS)
    hypotheses: dict[Name, HypothesisEntry] = Field(min_length=1, max_length=limits.HYPOTHESES)
    rules: tuple[Rule, ...] = ()
    tests: tuple[Check, ...] = ()
    cases: tuple[tuple[str, ...], ...] = Field(
        (),
        max_length=limits.CASES,
        description="Past cases: an answer to each question in order (empty if unknown), then the outcome.",
    )

    @property
    def stated_priors(self) -> dict[str, float]:
        return {key: entry.prior for key, entry in self.hypotheses.items() if entry.prior is not None}

    @property
    def needs_links(self) -> bool:
        """Tell whether a setting calls for one probability per hypothesis and answer, which rules and cases lack."""
        return self.model == "independent" or not NEEDING_LINKS.isdisjoint((self.price, self.stop))

    @property
    def implied_model(self) -> ModelName | None:
        """Name the model: the one given, or the only one that fits. None leaves the choice to the learner."""
        if self.model:
            return self.model
        if not self.cases:
            return "rules" if self.rules else "independent"
        if self.estimate or self.activation != "product":
            return "rules"
        return "exclusive" if self.needs_links or self.shrinkage is not None else None
