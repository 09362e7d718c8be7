"""What the keys of a battle's file are called, for a designer who never sees the file."""

from kubosen.words.messages import spoken


def key_wording(topic: str, owner: str, key: str, language: str) -> str:
    """`owner` is the name of the model's type that has the key."""
    said = spoken(language)
    return said.get(f"workshop.{topic}.{owner}.{key}") or said.get(f"workshop.{topic}.{key}", "")


def key_label(owner: str, key: str, language: str) -> str:
    label = key_wording("key", owner, key, language) or spoken(language).get(f"page.option.{key}")
    return label or key.replace("_", " ").capitalize()


def key_trail(holder: object, dotted: str, language: str) -> str | None:
    """The labels on the way to a dotted key of a scenario or a ruleset, if it lies in no list."""
    labels = []
    for key in dotted.split("."):
        if key not in getattr(holder, "__struct_fields__", ()):
            return None
        labels.append(key_label(type(holder).__name__, key, language))
        holder = getattr(holder, key)
    return " › ".join(labels)
