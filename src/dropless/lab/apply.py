"""Send a manifest to the API server."""

import json
import re

from dropless.errors import BadInput
from dropless.manifest import Document

from . import complaints
from .api import APPLY, Api, Json, Refusal, collection


def apply(api: Api, namespace: str, document: Document, body: Json | None = None, dry: bool = False) -> Json:
    """Apply `body`, or else the document as written. It goes to `namespace`, whichever one it names."""
    body = body or document.body
    body = body | {"metadata": body["metadata"] | {"namespace": namespace}}
    if seat := api.access.seat:
        body = json.loads(seat.with_images(json.dumps(body)))
    path = f"{collection(namespace, _plural(api, document), body['apiVersion'])}/{document.name}"
    # Under kubectl's name, so that the learner's own `kubectl apply` carries on from here.
    options = {"fieldManager": "kubectl", "force": "true", "fieldValidation": "Strict"}
    try:
        return api.json("PATCH", path, body, kind=APPLY, **options, **({"dryRun": "All"} if dry else {}))
    except Refusal as refusal:
        raise complaints.explained(document, refusal) from None


def _plural(api: Api, document: Document) -> str:
    api_version = document.body["apiVersion"]
    if not re.fullmatch(r"[a-z0-9][a-z0-9.:-]*", document.name):
        raise BadInput(
            f"{document.where('metadata.name')}: {document.name!r} is not a valid name.",
            "Use lower-case letters, digits and hyphens.",
        )
    try:
        known = api.resources(api_version) if re.fullmatch(r"([\w.-]+/)?v\w+", api_version) else {}
    except Refusal:
        known = {}
    if document.kind not in known:
        raise BadInput(
            f"{document.where('kind')}: the cluster has no kind {document.kind} in {api_version}.",
            "`kubectl api-resources` lists every kind with its apiVersion.",
        )
    if not known[document.kind]["namespaced"]:
        raise BadInput(
            f"{document.where('kind')}: a {document.kind} belongs to the whole cluster.",
            "Remove it: every trial gets a namespace of its own, and stays inside it.",
        )
    return str(known[document.kind]["name"])
