"""The model that the chat believes by default. It expects slips, causes that the KB lacks, and two causes at once.

Shapes: H hypotheses, Q questions, S states. Where there are H + 1 rows, the last is a *stranger*, who has none of the
hypotheses and answers by the background.
"""
