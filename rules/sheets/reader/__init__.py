"""Reads other people's sheets. It takes what is certain, keeps the rest as notes, and says when it has guessed.

`uploads.py` chooses a reader for a file. `anathema.py` reads that program's XML, and `builders.py` any JSON.
For any other text, `text.py` runs the stages on each character: `markup/`, `layout/`, `meaning/`.
"""
