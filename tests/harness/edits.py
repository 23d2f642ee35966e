"""Edits to an answer: harmless ones, disguises of its mistake, and mistakes that are hard to see.

Each takes the answer's objects and changes them in place. It returns False if it does not apply.
"""

import json

from dropless.lab.edits import value
from dropless.run import BACKEND

PROBES = ("readinessProbe", "livenessProbe", "startupProbe")
IMAGE = "localhost/demo-app:1"
WAIT = ["sh", "-c", "trap 'exit 3' TERM; echo shipping logs; while :; do sleep 600 & wait; done"]
CONNECT = "import _socket as s; c = s.socket(); c.connect(('127.0.0.1', {port}))"
GET = CONNECT + "; c.send({request!r}); raise SystemExit(c.recv(10)[9:] not in (b'2', b'3'))"


def of_kind(objects, kind):
    return [it for it in objects if it["kind"] == kind and it["metadata"]["name"] != BACKEND]


def pods(objects):
    return [value(it, "pod") for it in of_kind(objects, "Deployment")]


def apps(objects):
    return [next(it for it in pod["containers"] if it["name"] in ("web", "app")) for pod in pods(objects)]


def settings(app):
    return {it["name"]: it.get("value") for it in app.get("env", [])}


def named(kind, name, **fields):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, **fields}


def port_number(app, port):
    return next((it["containerPort"] for it in app.get("ports", []) if it.get("name") == port), port)


def sidecar(objects):
    for pod in pods(objects):
        pod["containers"].insert(0, {"name": "logs", "image": IMAGE, "command": WAIT})


def native_sidecar(objects):
    for pod in pods(objects):
        agent = {"name": "agent", "image": IMAGE, "command": WAIT, "restartPolicy": "Always"}
        pod.setdefault("initContainers", []).append(agent)


def init_container(objects):
    for pod in pods(objects):
        pod.setdefault("initContainers", []).insert(0, {"name": "init", "image": IMAGE, "command": ["true"]})


def service_account(objects):
    objects.append(named("ServiceAccount", "web"))
    for pod in pods(objects):
        pod["serviceAccountName"] = "web"


def secret(objects):
    objects.insert(0, named("Secret", "keys", stringData={"API_KEY": "test"}))
    for app in apps(objects):
        app.setdefault("envFrom", []).append({"secretRef": {"name": "keys"}})


def settings_in_a_config_map(objects):
    for number, app in enumerate(apps(objects)):
        data = {name: text for name, text in settings(app).items() if text is not None}
        objects.insert(0, named("ConfigMap", f"settings-{number}", data=data))
        app["env"] = [it for it in app.get("env", []) if it["name"] not in data]
        app.setdefault("envFrom", []).append({"configMapRef": {"name": f"settings-{number}"}})


def security_context(objects):
    for app in apps(objects):
        app["securityContext"] = {
            "runAsNonRoot": True,
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": "/tmp/ready" not in json.dumps(app),
            "capabilities": {"drop": ["ALL"]},
        }


def metrics_port_first(objects):
    for app in apps(objects):
        app.setdefault("ports", []).insert(0, {"name": "metrics", "containerPort": 9102})
    for service in of_kind(objects, "Service"):
        service["spec"]["ports"][0].setdefault("name", "http")
        service["spec"]["ports"].insert(0, {"name": "metrics", "port": 9102, "targetPort": "metrics"})


def node_port(objects):
    for service in of_kind(objects, "Service"):
        service["spec"] |= {"type": "NodePort", "externalTrafficPolicy": "Local"}
        service["spec"]["ports"][-1]["nodePort"] = 30080


def as_kubectl_prints_it(objects):
    uid = "0b6c1f0e-52a1-4c0d-9d57-3f6f0c1d2e3a"
    for body in objects:
        body["metadata"] |= {"namespace": "shop", "uid": uid, "resourceVersion": "81", "generation": 3}
        body["metadata"]["creationTimestamp"] = "2027-01-01T00:00:00Z"
        if body["kind"] == "Service":
            body["spec"] |= {"clusterIP": "10.96.0.10", "clusterIPs": ["10.96.0.10"]}
            body["status"] = {"loadBalancer": {}}
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-5d4", "uid": uid}
    objects.append(named("Pod", "web-5d4-x7k2p", spec=json.loads(json.dumps(pods(objects)[0]))))
    objects[-1]["metadata"]["ownerReferences"] = [owner]


def other_version(objects):
    for app in apps(objects):
        if app.get("envFrom"):
            return False
        version = {"v1": "v2", "v2": "2027.1+build 7"}[settings(app).get("VERSION", "v1")]
        app["env"] = [it for it in app.get("env", []) if it["name"] != "VERSION"]
        app["env"].append({"name": "VERSION", "value": version})
    return True


def ports_by_number(objects):
    for app in apps(objects):
        for handler in (it for probe in PROBES for it in app.get(probe, {}).values() if isinstance(it, dict)):
            if "port" in handler:
                handler["port"] = port_number(app, handler["port"])


def other_container_name(objects):
    for app in apps(objects):
        app["name"] = "app"


def resources(objects):
    for app in apps(objects):
        app.setdefault(
            "resources", {"requests": {"cpu": "20m", "memory": "32Mi"}, "limits": {"memory": "128Mi"}}
        )


def fast_failover(objects):
    toleration = {"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute"}
    for pod in pods(objects):
        pod.setdefault("tolerations", []).append(toleration | {"tolerationSeconds": 30})


def exec_probes(objects):
    """Each asks the app just what it did before."""
    changed = False
    for app in apps(objects):
        if "QUEUE_LIMIT" in settings(app) or "BIND" in settings(app):  # these treat a command differently
            return False
        for probe in (app[name] for name in PROBES if name in app):
            asks = probe.get("httpGet") or probe.get("tcpSocket")
            if not asks or asks.keys() & {"scheme", "host"}:
                continue
            headers = "".join(f"{it['name']}: {it['value']}\r\n" for it in asks.get("httpHeaders", []))
            request = f"GET {asks.get('path')} HTTP/1.0\r\n{headers}\r\n".encode()
            code = (GET if "path" in asks else CONNECT).format(
                port=port_number(app, asks["port"]), request=request
            )
            del probe["httpGet" if "path" in asks else "tcpSocket"]
            probe["exec"], changed = {"command": ["python3", "-S", "-c", code]}, True
    return changed


def grpc_probes(objects):
    changed = False
    for app in (it for it in apps(objects) if "GRPC_PORT" in settings(it)):
        for probe in (app[name] for name in PROBES if name in app):
            if (service := {"/readyz": "", "/livez": "live"}.get(value(probe, "httpGet.path"))) is not None:
                del probe["httpGet"]
                probe["grpc"], changed = {"port": int(settings(app)["GRPC_PORT"]), "service": service}, True
    return changed


def just_too_slow(objects, probe, seconds):
    """One failure decides, and the period alone uses up the limit. Only a lucky phase could pass."""
    for app in apps(objects):
        app[probe] |= {"periodSeconds": seconds, "failureThreshold": 1}


def late_liveness(objects, **handler):
    """It fails on a healthy app, after any check has ended."""
    for app in apps(objects):
        if "livenessProbe" in app:
            return False
        app["livenessProbe"] = handler | {"initialDelaySeconds": 120}
    return True


def steered_by_a_hook(objects):
    command = ["sh", "-c", "until steer STALE_SECONDS=1; do sleep 0.2; done"]
    for app in apps(objects):
        app.setdefault("lifecycle", {})["postStart"] = {"exec": {"command": command}}


HARMLESS = (
    *(sidecar, native_sidecar, init_container, service_account, secret, other_version, security_context),
    *(metrics_port_first, node_port, ports_by_number, other_container_name, resources, fast_failover),
    *(settings_in_a_config_map, as_kubectl_prints_it),
)
OTHER_HANDLERS = (exec_probes, grpc_probes)
