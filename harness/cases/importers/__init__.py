"""One importer a format. Each offers `recognises(data)` and `read(rows)`, and is listed in `cases.sources`."""
