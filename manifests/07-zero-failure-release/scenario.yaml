title: Take a lossy service to zero
goal: |
  This service has a readiness probe, and still loses requests in every release. The check deploys your manifest, sends
  40 requests a second, and releases a new version of it. You pass when every pod has been replaced and no request has
  failed. The app's settings, its image, its command and the number of replicas are fixed.
trials:
  - name: Your release
    steps:
      - release: {env: {VERSION: v2}}
    passes_when:
      - no_failed_requests
      - replaced_every_pod
hints:
  - |
    The timeline shows two kinds of failure. For each, look at the lane of the pod that it is tied to: was that pod
    at the start of its life, or at the end?
  - |
    An open port is not a warm cache, so the probe is asking the wrong question. And no probe can help a pod that
    exits before the nodes have stopped routing to it.
  - |
    Make the readiness probe an `httpGet` on `/readyz`, and add a `lifecycle.preStop` hook that sleeps for 3 seconds.
starter_fails: no_failed_requests
fixes:
  - files: [fixes/solution.yaml]
    why: |
      `/readyz` answers 503 until the cache is warm, so a new pod gets no traffic before it can serve. The sleep
      keeps an old pod serving until routing has let go of it.
  - files: [fixes/exec.yaml]
    why: A startup probe on `/readyz` holds readiness off just as well, and a hook that runs `sleep 3` waits just as long.
  - files: [fixes/readiness-only.yaml]
    fails: no_failed_requests
    why: The better probe alone mends the start of a pod's life. Old pods still exit while they are routed to.
  - files: [fixes/prestop-only.yaml]
    fails: no_failed_requests
    why: The hook alone mends the end. New pods still get traffic while they answer 503.
  - files: [fixes/longer-grace.yaml]
    fails: no_failed_requests
    why: A longer grace period in place of the hook only raises a limit. The app still exits the moment it gets SIGTERM.
  - files: [fixes/min-ready.yaml]
    fails: no_failed_requests
    why: "`minReadySeconds` in place of the better probe slows the rollout, but traffic starts at Ready all the same."
