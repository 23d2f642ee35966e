title: Down since the move
goal: |
  This service ran for two years on a hosted cluster. Tonight its manifest was applied here, the old cluster was shut
  down, and no request has been answered since. The pod is Running, and has not restarted.

  The check starts the service afresh, sends it traffic and then adds a second pod. You pass when both pods and their
  containers are ready with no help from you, and no request has failed. The app's settings, its image, its command and
  the number of replicas are fixed.
starter: [service.yaml]
onset:
  name: The move
  ready: false
  traffic: [{rate: 20}]
  steps:
    - wait: readiness_decided
    - observe: 2
trials:
  - name: Start, then a second pod
    ready: false
    traffic: []
    env: {VERSION: v1}
    steps:
      - wait: readiness_decided
      - observe: 4  # twice what routing can need
      - send: {rate: 20}
      - observe: 1
      - scale: 2
      - wait: {until: {pods: 2}}
      - wait: readiness_decided
      - observe: 2
    passes_when:
      - containers_ready
      - ends_with: {pods: 2, version: v1}
      - no_failed_requests
hints:
  - Read the pod's latest events. The app is listening now, so what does the kubelet make of its answer? When you have mended that, look again.
  - The app speaks plain HTTP. And `1/1` in `kubectl get pods` counts containers, which is not the same as the pod's `Ready` condition.
  - Drop the probe's `scheme`. Then `kubectl get pods -o wide` shows what else the pod waits for. Does anything in this cluster provide it?
cause: |
  The manifest relied on the old platform twice. There the pods served TLS, so the readiness probe spoke HTTPS, and here
  the app answered it in plain HTTP. That hid the second fault: a readiness gate, whose condition the old cluster's load
  balancer used to set. Nothing sets it here, so even at `1/1` the pod was unready and the Service had no endpoint.
lab: 01-readiness
starter_fails: containers_ready
fixes:
  - files: [fixes/solution.yaml]
    why: The probe speaks what the app speaks, and the pod no longer waits for a controller that is not there.
  - files: [fixes/scheme-only.yaml]
    fails: ends_with
    why: Mending the probe alone gives `1/1`, and a pod that is still unready.
  - files: [fixes/gate-only.yaml]
    fails: containers_ready
    why: Removing the gate alone changes nothing, since the probe still fails.
  - files: [fixes/no-checks.yaml]
    fails: no_failed_requests
    why: With neither probe nor gate, the service comes up. But every new pod gets requests while it boots.
  - files: [fixes/publish-unready.yaml]
    fails: no_failed_requests
    why: "`publishNotReadyAddresses` makes the Service ignore readiness, so it too sends requests to pods that are booting."
