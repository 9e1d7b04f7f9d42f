"""Bring the .po files up to date with the source. A message that changes catalogue takes its translation along."""

from babel.messages.pofile import write_po

from kb.language import po_file
from kb.locales import messages, translated

wanted, catalogues = messages(), translated()
known = {(code, entry.id): entry.string for (_name, code), some in catalogues.items() for entry in some}
for (name, code), catalogue in catalogues.items():
    for entry in list(catalogue)[1:]:  # the first is the header
        del catalogue[entry.id]
    for message in wanted[name]:
        catalogue.add(message, known.get((code, message))).flags.clear()
    path = po_file(name, code)
    header = path.read_bytes().partition(b"\n\n")[0].rstrip()  # Babel's own is full of placeholders
    with path.open("wb") as file:
        file.write(header + b"\n\n")
        write_po(file, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)
