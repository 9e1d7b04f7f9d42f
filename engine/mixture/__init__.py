"""What rules and past cases share. Shapes: K rows, Q questions, S states, H outcomes, A answers."""
