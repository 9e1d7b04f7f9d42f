"""From a grid to a table: named columns of cells, with everything around them set aside."""
