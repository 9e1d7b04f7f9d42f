"""From a plan to a KB. Nothing here guesses."""
