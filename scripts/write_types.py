"""Write the page's types, `web/wire.d.ts`, from the server's OpenAPI schema.

Everything is sorted and has a line to itself, so that two changes seldom conflict.
"""

import json
import re
from pathlib import Path
from textwrap import indent

from kubosen.server.openapi import openapi
from kubosen.server.routing import JSON
from kubosen.server.shapes import HOME, Schema

TYPES = Path(__file__).parent.parent / "src/kubosen/web/wire.d.ts"
_HEAD = "// Made by scripts/write_types.py. Change the Python types and run it again.\n"
_SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def typescript(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).removeprefix(HOME)
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "oneOf" in schema:
        return "".join(f"\n  | {typescript(each)}" for each in schema["oneOf"])
    for word, sign in (("anyOf", " | "), ("allOf", " & ")):
        if word in schema:
            return sign.join(map(typescript, schema[word]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(typescript, schema['prefixItems']))}]"
    if "items" in schema:
        item = typescript(schema["items"])
        return f"({item})[]" if re.search(" [|&] ", item) else f"{item}[]"
    if "properties" in schema:
        return _block(
            f"{name}{'' if name in schema['required'] else '?'}: {typescript(field)};"
            for name, field in schema["properties"].items()
        )
    if "additionalProperties" in schema:
        # Only a table by side is sure to have every key.
        key = "Side" if typescript(schema["propertyNames"]) == "Side" else "string"
        return f"Record<{key}, {typescript(schema['additionalProperties'])}>"
    return "null" if schema.get("type") == "null" else _SIMPLE.get(schema.get("type"), "unknown")


def _block(lines) -> str:
    inside = "\n".join(sorted(lines))
    return f"{{\n{indent(inside, '  ')}\n}}" if inside else "Record<string, never>"


def _declaration(name: str, schema: Schema) -> str:
    about = " ".join(schema.get("description", "").split())
    said = f"type {name} = {typescript(schema)};\n".replace(" \n", "\n")
    return f"/** {about} */\n{said}" if about else said


def _content(part: Schema) -> str:
    schema = part["content"].get(JSON, {}).get("schema")
    return "Blob" if schema is None else typescript(schema)


def _route(path: str, operations: Schema) -> list[str]:
    """Its entries: one by its path, and one more if it takes a query."""
    methods = []
    for method, operation in operations.items():
        if "{" in path and "text/html" in operation["responses"]["200"]["content"]:
            return []  # it is only linked to, and its pattern would clash with its parent's
        gives = f"gives: {_content(operation['responses']['200'])}"
        if method == "post":
            body = operation.get("requestBody")
            gives = f"takes: {_content(body) if body else 'Nothing'}; {gives}"
        methods.append(f"{method}: {{ {gives} }};")
    name = re.sub(r"\{\w+\}", "${string}", path.removeprefix("/api/"))
    asks = any(p["in"] == "query" for each in operations.values() for p in each["parameters"])
    names = [name, name + "?${string}"] if asks else [name]
    keys = [f"[path: `{each}`]" if "$" in each else json.dumps(each) for each in names]
    return [f"{key}: {_block(methods)};" for key in keys]


def declarations() -> str:
    api = openapi()
    routes = [entry for path, each in api["paths"].items() for entry in _route(path, each)]
    named = [_declaration(*each) for each in api["components"]["schemas"].items()]
    return "\n".join(
        [_HEAD, *named, f"/** By path under api/. */\ntype Routes = {_block(routes)};\n"]
    )


if __name__ == "__main__":
    TYPES.write_text(declarations(), encoding="utf-8", newline="\n")
