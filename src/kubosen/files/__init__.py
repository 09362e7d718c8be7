"""Reading and checking scenarios, rulesets and saves."""
