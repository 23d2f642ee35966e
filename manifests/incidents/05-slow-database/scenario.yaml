title: A slow database took everything down
goal: |
  A few minutes ago the database, `backend`, was very slow for a few seconds. Half of the requests, those for `/`, need
  it. The other half, for `/static`, do not, and they failed too. All is quiet now, but the job that slowed the
  database runs every hour.

  The check deploys the service twice. In one copy the database is slow for 7 s. No pod may restart and no request for
  `/static` may fail, even if that had lasted a few minutes. `/` may fail meanwhile, and must be giving full answers 2 s
  after it ends. In the other copy a pod hangs, and must have a new process within 9 s. The database, the image, the
  command and the number of replicas are fixed. So are the app's settings, except for its backend timeout, retries,
  breaker and fallback.
starter: [service.yaml]
editable: [BACKEND_TIMEOUT_SECONDS, RETRIES, BREAKER_FAILURES, BREAKER_SECONDS, FALLBACK]
trials:
  - name: A slow database
    traffic:
      - {name: /, path: /, rate: 15}
      - {name: /static, path: /static, rate: 15}
    steps:
      - steer: {pod: backend, LATENCY_SECONDS: 20}
      - observe: 7
      - steer: {pod: backend, LATENCY_SECONDS: 0}
      - observe: 4
    passes_when:
      - no_restarts
      - served_through_outage: /static
      - full_answers_within: 2
  - name: A hang
    traffic: []
    steps:
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 10, until: {logged: {event: start, pod: 0}}}
    passes_when:
      - restarted_within: 9
hints:
  - Look at the restart counts, and at when each container last ended. Why would both go at once?
  - "`kubectl logs --previous` shows the last probes before the end. Look up what their path does in the demo app's reference."
  - A restart cannot mend the database, and neither can leaving the Service. Give the liveness probe a path that asks only about this process.
cause: |
  The liveness probe asked `/health`, which calls the database. When that was slow, the probe timed out on every pod at
  once, and the kubelet restarted them all. The new containers could not pass their startup probe until the database
  was back, so there was nobody left to serve even `/static`.
lab: 13-one-dependency
starter_fails: no_restarts
fixes:
  - files: [fixes/solution.yaml]
    why: |
      `/livez` fails only when this process is stuck, which is the one thing that a restart cures. The startup probe can
      keep the deep check: it stops a release that cannot reach the database, and it ends at its first pass.
  - files: [fixes/deep-readiness.yaml]
    fails: served_through_outage
    why: With the deep check moved to readiness, nothing restarts. But every pod leaves the Service at once, and takes `/static` with it.
  - files: [fixes/long-timeout.yaml]
    fails: restarted_within
    why: A timeout of 30 s outlasts this slow spell, though not a longer one. And a hung pod now waits a minute for its restart.
