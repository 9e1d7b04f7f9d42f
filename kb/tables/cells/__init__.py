"""What the text of a header or a cell can mean."""
