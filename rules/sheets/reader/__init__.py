"""Reads other people's sheets. It takes what is certain, keeps the rest as notes, and says when it has guessed.

`uploads.py` chooses a reader for a file. `anathema.py` reads that program's XML, and `text.py` runs the stages
for any other text: `markup/`, then `layout/`, then `meaning/`.
"""
