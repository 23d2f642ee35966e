title: Make the probes tell the truth
goal: |
  This service has all three probes, and has never had a pod turn unready or restart. The check deploys your manifest
  twice, under traffic:

  1. One pod answers 500 to requests, as it does when its own disk is full. It says so on `/readyz`, while `/livez`
     and `/healthz` stay at 200. Requests must stop failing within 6 s, and nothing may be restarted.
  2. One pod hangs: it answers nothing, but still exits at once on SIGTERM. A new container must be running within 7 s.

  The app's settings, its image, its command and the number of replicas are fixed.
trials:
  - name: Errors
    traffic: [{rate: 20}]
    steps:
      - steer: {pod: 0, WORK: 500, READYZ: 500}
      - observe: {seconds: 9, until: {restarted: {pod: 0}}}
    passes_when:
      - lost_only_within: 6
      - no_restarts
  - name: Hang
    traffic: [{rate: 20}]
    steps:
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 8, until: {recovered: {pod: 0}}}
    passes_when:
      - restarted_within: 7
hints:
  - |
    Two probes lie, each in its own way. For each, ask what the app would have to do to make it fail.
  - |
    The readiness probe never asks the app anything. The liveness probe has a good question, but compare its port with
    the container's `ports`.
  - |
    Make the readiness probe an `httpGet` on `/readyz`, and give the liveness probe the port `http`.
starter_fails: lost_only_within
fixes:
  - files: [fixes/solution.yaml]
    why: |
      Readiness now asks the path on which the app reports its errors. The liveness probe named a port that did not
      exist, so it had never run. The TCP startup probe can stay, since an open port is all that it waits for.
  - files: [fixes/grpc.yaml]
    why: Two gRPC probes do the same, with the default service for readiness and the service `live` for liveness.
  - files: [fixes/healthz.yaml]
    fails: lost_only_within
    why: An HTTP readiness probe on `/healthz` has a better handler and no better question. That path says 200 throughout.
  - files: [fixes/readyz-twice.yaml]
    fails: no_restarts
    why: With `/readyz` for liveness too, the pod with the full disk is restarted, which frees nothing.
  - files: [fixes/no-liveness.yaml]
    fails: restarted_within
    why: Removing the liveness probe ends its warnings. The hung pod leaves the Service, and stays hung for good.
