"""How large a designer's files may be. Each limit is at least ten times what is shipped.

The limits of single values and lists, such as a battle's turns, are in the model's types.
"""

from typing import Final

MOST_BYTES: Final = 1_000_000
MOST_TABLE_BYTES: Final = 10_000_000
MOST_MISTAKES: Final = 1000
MOST_LETTERS: Final = 20_000  # in any text
MOST_NAME_LETTERS: Final = 500
MOST_ITEMS: Final = 40_000  # in any list
MOST_TYPES: Final = 500  # of ships, and of aircraft
MOST_EXTENDED: Final = 10  # files of rules, each built on the next
MOST_DICE: Final = 100  # for one ship's guns, torpedoes or bombardment
# For each side.
MOST_SHIPS: Final = 1000
MOST_MARKERS: Final = 250
MOST_UNITS: Final = 1000
