"""`admiral`: the captain proposes, and a learned value chooses, over samples of the enemy."""

from kubosen.bots.admiral.admiral import BUDGET, Admiral, Reason
from kubosen.bots.admiral.hindsight import chance, weigh

__all__ = ["BUDGET", "Admiral", "Reason", "chance", "weigh"]
