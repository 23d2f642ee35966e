"""The Kubernetes API as plain JSON. The client's typed models are too slow to build for every event."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

from kubernetes import client
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import HTTPError

from dropless import cluster
from dropless.errors import ClusterError

from . import contact

type Json = dict[str, Any]
CURE = "Run `dropless up` to start or mend it, then try again."
JSON = "application/json"
MERGE = "application/merge-patch+json"
STRATEGIC = "application/strategic-merge-patch+json"
APPLY = "application/apply-patch+yaml"


class Refusal(ClusterError):
    """The API server answered with an error."""

    def __init__(self, code: int, body: bytes, cure: str) -> None:
        self.code = code
        self.status: Json = {"message": body.decode(errors="replace").strip()}
        with suppress(ValueError):  # a pod behind the proxy answers in plain text
            self.status = json.loads(body)
        super().__init__(f"The cluster answered {code}: {self.status.get('message')}", cure)


class Stream:
    """A response that is read line by line in one thread, and can be ended from another."""

    def __init__(self, response: BaseHTTPResponse) -> None:
        self._response = response
        self.closed = False

    def __iter__(self) -> Iterator[bytes]:
        try:
            yield from self._response
        except (HTTPError, OSError) as error:
            if not self.closed:
                raise ClusterError("The cluster stopped answering during the run.", CURE) from error
        finally:
            self._response.close()

    def close(self) -> None:
        self.closed = True
        with suppress(ValueError, RuntimeError, OSError):  # it had ended already
            self._response.shutdown()


class Api:
    def __init__(self, access: cluster.Access | None = None) -> None:
        self.access = access or cluster.access()
        self.settings = contact.settings(self.access)
        self._rest = contact.rest_client(self.settings)
        self.resources = cache(self._resources)
        try:
            self.call("GET", "/readyz", timeout=5)
        except Refusal as refusal:
            if refusal.code < 500:
                raise
            raise ClusterError("The cluster's API server is not ready.", CURE) from None

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        kind: str = JSON,
        timeout: float = 30,
        **query: object,
    ) -> bytes:
        return b"".join(Stream(self._open(method, path, body, kind, timeout, query)))

    def json(self, method: str, path: str, body: object = None, **options: Any) -> Json:
        answer: Json = json.loads(self.call(method, path, body, **options))
        return answer

    def get(self, path: str, **query: Any) -> Json:
        return self.json("GET", path, **query)

    def delete(self, path: str, **query: Any) -> None:
        try:
            self.call("DELETE", path, **query)
        except Refusal as refusal:
            if refusal.code not in (404, 409):  # gone, or going
                raise

    def stream(self, path: str, /, silence: float = 3600, **query: object) -> Stream:
        return Stream(self._open("GET", path, None, JSON, silence, query))

    def _resources(self, api_version: str) -> dict[str, Json]:
        listed = self.get(root(api_version))["resources"]
        return {resource["kind"]: resource for resource in listed if "/" not in resource["name"]}

    def _open(
        self, method: str, path: str, body: object, kind: str, timeout: float, query: Json
    ) -> BaseHTTPResponse:
        url = f"{self.settings.host}{path}?{urlencode(query)}"
        headers = {"Content-Type": kind}
        if token := self.settings.get_api_key_with_prefix("BearerToken"):
            headers["Authorization"] = token
        try:
            response: BaseHTTPResponse = self._rest.request(
                method, url, headers, body, _request_timeout=(5, timeout)
            ).response
        except (HTTPError, client.ApiException) as error:
            raise contact.failure(error, self.access, self.settings.host, CURE) from error
        if response.status >= 400:
            raise Refusal(response.status, response.data, contact.cure(self.access, response.status))
        return response


def root(api_version: str) -> str:
    return "/api/v1" if api_version == "v1" else f"/apis/{api_version}"


def collection(namespace: str, plural: str, api_version: str = "v1") -> str:
    return f"{root(api_version)}/namespaces/{namespace}/{plural}"
