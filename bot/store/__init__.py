"""One SQLite file: a row for each record, a journal, and where each live card is posted."""
