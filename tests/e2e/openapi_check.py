"""Checks a server's answers against its OpenAPI description."""

import re

import jsonschema


def check_answers(server, description):
    """Makes the server's `api` fail on an answer that the OpenAPI description does not allow."""
    unchecked = server.api

    def api(method, route, body=None, status=200, **options):
        answer = unchecked(method, route, body, status, **options)
        schema = {"$ref": "#/components/schemas/Error"}
        if status == 200:
            path = re.sub(r"^(show|fixes)/[^/]+", r"\1/{id}", route)
            operation = description["paths"][f"/api/v1/{path}"][method.lower()]
            schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.Draft4Validator({"allOf": [schema], "components": description["components"]}).validate(answer)
        return answer

    server.api = api
    return server
