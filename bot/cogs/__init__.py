"""One file for each top-level command. It declares its options, and hands a move or a view to the responder.

Players read a command's docstring, and the text with which each of its options is `Annotated`.
"""
