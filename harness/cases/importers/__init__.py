"""One importer a format. Each module here is found by itself, and offers what `cases.sources.Importer` asks for."""
