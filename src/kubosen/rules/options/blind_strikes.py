"""7.3: a strike may be launched at an uncontacted marker."""

from kubosen.rules.questions import Questions


class Rule(Questions):
    def may_target(self, contacted: bool) -> bool:
        return True
