"""Fit manifests that were written for production to a cluster of two workers, and say what that changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dropless.explain.objects import Object, dig, identity, owners
from dropless.manifest import Document

from .fields import Json, entries, pod_spec, without_nulls
from .refusals import title
from .target import MADE_SERVICE, Target

# In the order in which they are applied. No other kind bears on what a rehearsal measures.
APPLIED = [
    *(("", kind) for kind in ("ServiceAccount", "ConfigMap", "Secret", "Service")),
    *(("rbac.authorization.k8s.io", kind) for kind in ("Role", "RoleBinding")),
    ("policy", "PodDisruptionBudget"),
    ("", "Pod"),
    ("batch", "Job"),
    *(("apps", kind) for kind in ("StatefulSet", "DaemonSet", "Deployment")),
]
PLACEMENT = (
    *("nodeName", "nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"),
    *("priorityClassName", "priority", "preemptionPolicy", "runtimeClassName", "schedulerName"),
)
LOCAL_VOLUMES = {"configMap", "secret", "projected", "downwardAPI", "emptyDir"}
SERVICE_FIELDS = ("selector", "ports", "publishNotReadyAddresses")


def is_applied(document: Document) -> bool:
    """Not the pods that `kubectl get all` lists beside their controller, nor a chart's tests."""
    hook = str(dig(document.body, "metadata", "annotations", "helm.sh/hook"))
    is_spare = "test" in hook or "delete" in hook or document.name == "kube-root-ca.crt"
    return identity(document) in APPLIED and not is_spare and not owners(Object(document))


class Fitting:
    def __init__(
        self,
        documents: Sequence[Document],
        target: Target,
        images: Mapping[str, str],
        hosts: Mapping[str, Sequence[str]] = frozendict(),
    ) -> None:
        """`hosts` has the addresses of the names that are allowed."""
        self._target, self._images, self._hosts = target, images, hosts
        self._changes: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for document in documents:
            if not is_applied(document):
                self._note("Left out", title(document))
        kept = {title(one): one for one in [*filter(is_applied, documents), target.service]}
        if target.service not in documents:
            self._note("Made, as no file has it", f"Service/{MADE_SERVICE}")
        for document in list(kept.values()):
            pod = pod_spec(document.body)
            account = pod.get("serviceAccountName") or pod.get("serviceAccount") or "default"
            if account != "default" and f"ServiceAccount/{account}" not in kept:
                body = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": account}}
                kept[f"ServiceAccount/{account}"] = replace(document, body=body)
                self._note("Made, as no file has it", f"ServiceAccount/{account}")
        ordered = sorted(kept.values(), key=lambda document: APPLIED.index(identity(document)))
        self.objects = [(document, self._fit(document)) for document in ordered]

    @property
    def notes(self) -> list[str]:
        return [f"{change}: {', '.join(subjects)}." for change, subjects in self._changes.items()]

    def _note(self, change: str, subject: str) -> None:
        self._changes[change][subject] = None

    def _fit(self, document: Document) -> Json:
        body: Json = without_nulls(document.body)
        body.pop("status", None)
        # A finalizer would keep the namespace for ever, and the rest belongs to another cluster.
        body["metadata"] = _only(body["metadata"], "name", "labels", "annotations")
        if document.kind == "Service":
            self._fit_service(document, body)
        for subject in entries(body, "subjects"):
            subject.pop("namespace", None)
        if pod := pod_spec(body):
            self._fit_pod(title(document), pod, body["spec"])
        if document is self._target.workload.document:
            body["spec"] |= {"replicas": self._target.rollout.replicas, "paused": False}
            pod["containers"].sort(key=lambda container: container["name"] != self._target.container.name)
        return body

    def _fit_service(self, document: Document, body: Json) -> None:
        given = body.get("spec", {})
        if given.get("type") == "ExternalName":
            return
        spec = body["spec"] = _only(given, *SERVICE_FIELDS)
        spec["ports"] = [
            _only(port, "name", "port", "targetPort", "protocol") for port in entries(spec, "ports")
        ]
        if document is self._target.service:
            spec["ports"].sort(
                key=lambda port: (port["port"] != self._target.port, port.get("protocol") == "UDP")
            )
            if document.name == MADE_SERVICE:
                del spec["ports"][1:]
        elif given.get("clusterIP") == "None":
            spec["clusterIP"] = "None"
        unusual = given.get("type", "ClusterIP") != "ClusterIP" or given.get("sessionAffinity") == "ClientIP"
        if unusual or (given.get("clusterIP") == "None" and "clusterIP" not in spec):
            self._note("Made a plain ClusterIP Service", title(document))

    def _fit_pod(self, who: str, pod: Json, spec: Json) -> None:
        pod.pop("imagePullSecrets", None)
        # The firewall knows addresses, and DNS could give the pod others.
        if aliases := [{"ip": ip, "hostnames": [name]} for name, some in self._hosts.items() for ip in some]:
            pod["hostAliases"] = entries(pod, "hostAliases") + aliases
        if any([pod.pop(key, None) for key in PLACEMENT]):  # noqa: C419 (every one must go)
            self._note("Rules on placement and priority dropped", who)
        claims = [{"name": dig(it, "metadata", "name")} for it in entries(spec, "volumeClaimTemplates")]
        spec.pop("volumeClaimTemplates", None)
        pod["volumes"] = entries(pod, "volumes") + claims
        for index, volume in enumerate(pod["volumes"]):
            if not volume.keys() & LOCAL_VOLUMES:
                pod["volumes"][index] = {"name": volume.get("name"), "emptyDir": {}}
                self._note("Given an empty folder for a volume", f"{volume.get('name')} of {who}")
        for container in entries(pod, "containers", "initContainers"):
            container |= {"image": self._images[container["image"]], "imagePullPolicy": "Never"}
            resources = container.get("resources")
            if dig(resources, "requests", "cpu") or dig(resources, "limits", "cpu"):
                requests = dig(resources, "requests")
                container["resources"]["requests"] = (requests if isinstance(requests, dict) else {}) | {
                    "cpu": "0"
                }
                self._note("CPU requests dropped, so that the pods fit", who)


def _only(fields: Json, *keys: str) -> Json:
    return {key: fields[key] for key in keys if key in fields}
