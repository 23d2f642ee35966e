title: Keep a cold pod out of traffic
goal: |
  While its cache warms, this app answers 503 on `/` and `/readyz`, and the file `/tmp/ready` is missing. `/healthz`
  answers 200 throughout. The check tries your manifest twice, at 40 requests a second:

  1. It adds a third pod, which warms for 3 s. No request may fail.
  2. It makes a running pod reload its cache, which takes 7 s. Failures must stop within 5 s, even if the reload
     begins just after a probe. The pod must be Ready again afterwards, with no restart.

  The app's settings, its image, its command and the number of replicas are fixed.
trials:
  - name: A new pod warms
    steps:
      - scale: 3
      - wait: rolled_out
      - wait: booted
      - wait: answered
    passes_when:
      - no_failed_requests
  - name: A running pod reloads
    steps:
      - steer: {pod: 0, WARM_SECONDS: 7}
      - wait: {until: {logged: {event: warm, pod: 0}}, within: 20}
      - wait: {until: {ready: {pod: 0}}}
    passes_when:
      - lost_only_within: 5
      - no_restarts
hints:
  - |
    In both timelines a pod is outlined as Ready while it warms. What could the kubelet ask, to find out that it is
    not?
  - |
    Add a readiness probe on something that changes when the cache is cold. Then do the sum of round 3: with the
    default timers, a verdict takes 20 to 30 s.
  - |
    Use an `httpGet` on `/readyz`. Keep `periodSeconds` × `failureThreshold` at 3 s or less, which leaves time for
    routing to follow.
starter_fails: lost_only_within
fixes:
  - files: [fixes/solution.yaml]
    why: |
      A new pod is not Ready until `/readyz` first passes, so it loses nothing. A reload is noticed after 1 to 2 s.
      The requests of those seconds are lost all the same: to save them, the app would have to fail its probe first
      and drop its cache later.
  - files: [fixes/file.yaml]
    why: An exec probe on `/tmp/ready` tells the same truth, at the price of a new process for every probe.
  - files: [fixes/delay.yaml]
    fails: lost_only_within
    why: |
      `initialDelaySeconds` with a probe on `/healthz` waits out the first warm-up by guessing its length. It knows
      nothing of the second.
  - files: [fixes/slow.yaml]
    fails: lost_only_within
    why: The right path with three failures 3 s apart takes 6 to 9 s. With the default timers it misses the reload altogether.
  - files: [fixes/liveness.yaml]
    fails: no_restarts
    why: A liveness probe on `/readyz` as well kills a pod that only needed time, and it has to warm from nothing.
