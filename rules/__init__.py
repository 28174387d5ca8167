"""The game, with no Discord, SQL, clock or global dice.

Values are immutable. A *move* is a function whose first argument is a `Game`: it reads records,
puts changed ones, tells what happened, or raises a `Refusal`.
"""
