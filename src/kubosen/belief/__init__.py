"""What a side can work out about the enemy from its view and its log, and from nothing else.

`tracker` follows the markers through the log. On top of it, `clues` is what must be so,
`identities` what is likely, and `traces` what combat has left behind.
"""

from kubosen.belief.belief import KINDS, Belief, intelligence, kind_of

__all__ = ["KINDS", "Belief", "intelligence", "kind_of"]
