"""The stated limits. Past one, a file is refused with a message that names it."""

FILE_BYTES = 20 * 2**20
HYPOTHESES = 20_000
QUESTIONS = 5_000
CASES = 200_000
CHOICES = 1_000
NAME_LENGTH = 1_000
TEXT_LENGTH = 4_000
NUMBER = 1e100  # so that no sum or square of a file's numbers overflows
NESTING = 20
YAML_VALUES = 5_000_000  # counted with every alias written out
ROWS, COLUMNS = 2**20, 2**14  # of delimited text, as in a spreadsheet program
CELLS = 10_000_000  # rows × columns, from A1 to the last filled cell, over all sheets
UNZIPPED_BYTES = 300 * 2**20
