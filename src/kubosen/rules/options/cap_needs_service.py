"""4.4: CAP needs servicing as a strike does."""

from kubosen.model.terms import AirStatus
from kubosen.rules.questions import Questions


class Rule(Questions):
    def after_return(self, status: AirStatus) -> AirStatus:
        return super().after_return("landing" if status == "cap" else status)
