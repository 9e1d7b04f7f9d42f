"""From a table to a plan. All guessing is here, and in each layout's `propose`."""
