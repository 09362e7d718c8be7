"""Optional rules. The switch `options.NAME` of a ruleset brings in the file `NAME.py`.

Its class `Rule` overrides the questions that it changes, and the moments at which it acts. It calls
`super()` in each, so that any options work together.
"""

from functools import cache
from importlib import import_module

from kubosen.model.ruleset import Options
from kubosen.rules.questions import Questions


@cache
def questions_under(options: Options) -> type[Questions]:
    chosen = [name for name in options.__struct_fields__ if getattr(options, name)]
    rules = [import_module(f"{__name__}.{name}").Rule for name in chosen]
    return type("Questions", (*rules, Questions), {})
