"""The two models of a KB of cases. In `rules` each case is an extended rule, and in `exclusive` a scenario."""
