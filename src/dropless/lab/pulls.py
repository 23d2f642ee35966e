"""Name an image that the cluster cannot get, at once and not when a wait runs out."""

from collections.abc import Iterable

from dropless.cluster import seat
from dropless.errors import BadInput
from dropless.manifest import Document
from dropless.run import Run

REASONS = {"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"}


def find(run: Run, documents: Iterable[Document]) -> BadInput | None:
    for pod in run.live_pods:
        for container in pod.now.containers:
            if container.reason in REASONS:
                init = [it["name"] for it in run.pod_spec(pod).get("initContainers", [])]
                group = "initContainers" if container.name in init else "containers"
                field = f'spec.template.spec.{group}[name="{container.name}"].image'
                places = [d.where(field) for d in documents if (d.kind, d.name) == pod.owner]
                return BadInput(
                    f"{places[0] if places else pod.name}: the cluster cannot get the image.",
                    f"Use {seat.with_images('localhost/demo-app:1')}. If it says that, {_cure()}.",
                )
    return None


def _cure() -> str:
    return "tell your instructor" if seat.load() else "run `dropless down` and `dropless up`"
