title: Degrade instead of going down
goal: |
  This service goes down whenever its backend does. The check deploys your manifest three times. One replica stands
  for all, since they would all see the same thing.

  1. The backend hangs for 4 s, while `/` and `/static` each get 20 requests a second. No request may fail or take
     over a second; a degraded answer counts as an answer. No probe may fail because of the outage, even if it were
     to last for a few minutes. Two seconds after it ends, `/` must be giving full answers again.
  2. A release points the app at a wrong address for the backend. The new pod must not turn Ready.
  3. The app hangs. A new process must start within 8 s.

  You may change the probes, and the settings `BACKEND_TIMEOUT_SECONDS`, `RETRIES`, `BREAKER_FAILURES`,
  `BREAKER_SECONDS` and `FALLBACK`. The other settings, the image, the command, the number of replicas and the backend
  are fixed.
editable: [BACKEND_TIMEOUT_SECONDS, RETRIES, BREAKER_FAILURES, BREAKER_SECONDS, FALLBACK]
trials:
  - name: Outage
    traffic:
      - {name: /, path: /, rate: 20}
      - {name: /static, path: /static, rate: 20}
    steps:
      - steer: {pod: backend, WORK: hang}
      - observe: 4
      - steer: {pod: backend, WORK: 200}
      - observe: 3
    passes_when:
      - no_failed_requests
      - probes_ignored_outage
      - full_answers_within: 2
  - name: Bad release
    traffic: []
    steps:
      - apply: {env: {VERSION: v2, BACKEND: "http://backend/wrong"}}
      - wait: {until: {release_decided: v2}}
    passes_when:
      - held_back: v2
  - name: Hang
    traffic: []
    steps:
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 9, until: {logged: {event: start, pod: 0}}}
    passes_when:
      - restarted_within: 8
hints:
  - |
    There are two jobs. The probes must stop reporting the backend's health as the pod's own, and the app must have
    something to say for `/` when the backend does not answer.
  - |
    Liveness needs a path that involves no backend. Something must still ask whether this pod has *ever* reached the
    backend (round 2). And with a timeout of 10 s, 20 requests a second take up all 8 workers in 0.4 s (round 3).
  - |
    Probe `/startupz`, `/cached` and `/livez`. Set `BACKEND_TIMEOUT_SECONDS` to 0.2 and `FALLBACK` to `"on"`.
starter_fails: no_failed_requests
fixes:
  - files: [fixes/solution.yaml]
    why: |
      `/cached` keeps out a pod that has never reached the backend, and keeps in one that has. The timeout frees the
      workers, the fallback gives `/` an answer, and the breaker spares the backend while it is down.
  - files: [fixes/deep-startup.yaml]
    why: |
      The deep check in the startup probe alone also asks only once. But a pod that starts in a long outage is then
      restarted again and again, where one with `/cached` just waits. With no breaker, every request pays the timeout.
  - files: [fixes/probes-only.yaml]
    fails: no_failed_requests
    why: With the right probes and a timeout of 10 s, the backend soon holds every worker. Then `/static` and the probes wait too.
  - files: [fixes/deep-readiness.yaml]
    fails: probes_ignored_outage
    why: A fallback is no use in a pod that the deep check has taken out of the Service.
  - files: [fixes/shallow.yaml]
    fails: held_back
    why: Shallow probes ride out the outage. But they pass the bad release too, and the fallback then hides that nothing works.
  - files: [fixes/no-probes.yaml]
    fails: restarted_within
    why: With no probes, the outage restarts nothing. Neither does a hang, and any release is Ready as soon as it runs.
