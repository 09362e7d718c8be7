"""`captain`: sound doctrine from one side's view and log. It also writes the staff's plans."""

from kubosen.bots.captain.doctrine import Doctrine
from kubosen.bots.captain.plan import Plan
from kubosen.bots.captain.staff import Captain

__all__ = ["Captain", "Doctrine", "Plan"]
