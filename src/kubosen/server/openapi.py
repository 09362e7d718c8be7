"""The OpenAPI schema, made from the routes' annotations."""

import re
from functools import cache
from importlib.metadata import version
from inspect import getdoc

from msgspec.structs import fields

from kubosen.server.problems import PlainProblem
from kubosen.server.routing import JSON, Endpoint, all_routes
from kubosen.server.shapes import Schema, Shapes


@cache
def openapi() -> Schema:
    """Shared: do not change it."""
    shapes = Shapes()
    paths: dict[str, Schema] = {}
    for route in sorted(all_routes(), key=lambda route: route.path):
        (method,) = route.methods - {"HEAD"}
        paths.setdefault(route.path, {})[method.lower()] = _operation(shapes, method, route)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kubosen", "version": version("kubosen")},
        "paths": paths,
        "components": {
            "schemas": dict(sorted(shapes.named.items())),
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(shapes: Shapes, method: str, route: Endpoint) -> Schema:
    gives = route.gives
    told = {"schema": shapes.of(gives.shape)} if gives.shape else {}
    refused = {"schema": shapes.of(PlainProblem)}
    operation: Schema = {
        "operationId": "_".join([method.lower(), *re.findall(r"\w+", route.path)[1:]]),
        "security": [{"seat": []}] if route.seat else [],
        "parameters": _parameters(shapes, route),
        "responses": {
            "200": {"description": "The answer", "content": {gives.media: told}},
            "default": {"description": "A refusal", "content": {JSON: refused}},
        },
    }
    if about := getdoc(route.handler):
        operation["description"] = about
    if route.body is bytes:
        operation["requestBody"] = {"content": {"application/octet-stream": {}}}
    elif route.body:
        taken = {"schema": shapes.of(route.body, taken=True)}
        operation["requestBody"] = {"content": {JSON: taken}}
    return operation


def _parameters(shapes: Shapes, route: Endpoint) -> list[Schema]:
    named = [("path", name, str, True) for name in re.findall(r"\{(\w+)\}", route.path)]
    if route.query:
        named += [("query", f.encode_name, f.type, f.required) for f in fields(route.query)]
    return [
        {"in": where, "name": name, "required": required, "schema": shapes.of(shape, taken=True)}
        for where, name, shape, required in named
    ]
