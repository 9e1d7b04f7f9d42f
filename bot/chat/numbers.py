"""Estimates as the chat shows them."""


def rough(number: float) -> str:
    """Round to three figures, with spaces between the thousands of a long number."""
    rounded = float(f"{number:.3g}") + 0.0  # which turns -0 into 0
    return f"{rounded:,.0f}".replace(",", " ") if abs(rounded) >= 10_000 else f"{rounded:g}"
