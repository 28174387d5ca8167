"""Where Discord comes in. A command declares its options, and hands a move or a view to the host.

A command's docstring is what players read: the first line describes it, and Args its options.
"""
