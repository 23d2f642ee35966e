title: Restart the frozen, spare the slow
goal: |
  This liveness probe restarts healthy pods on a busy day, yet a frozen pod takes over half a minute to come back. The
  check deploys your manifest twice, and lets each pod run for a few seconds. Then:

  1. The first pod freezes, and so cannot act on SIGTERM. A new process must start within 12 s, even if the freeze
     comes just after a probe.
  2. The second takes 1.5 s over every answer, on every path. It must not be restarted in the next 12 s.

  The app's settings, its image, its command and the number of replicas are fixed.
trials:
  - name: Frozen
    traffic: []
    steps:
      - observe: {seconds: 4, until: {logged: probe}}
      - steer: {pod: 0, HANG: process}
      - observe: {seconds: 14, until: {logged: start}}
    passes_when:
      - restarted_within: 12
  - name: Slow
    traffic: []
    steps:
      - observe: {seconds: 4, until: {logged: probe}}
      - steer: {pod: 0, LATENCY_SECONDS: 1.5}
      - observe: {seconds: 12, until: restarted}
    passes_when:
      - no_restarts
hints:
  - |
    There are two faults in the manifest. Which field decides whether a slow answer counts as a failure? And once
    the probe has given its verdict on the frozen process, what is the kubelet waiting for?
  - |
    No `failureThreshold` saves a pod whose every answer is too late. For the freeze, add up the time to the verdict
    (round 3), the grace period, which is 30 s unless you set it, and a second for the new process to start.
  - |
    Raise `timeoutSeconds` to 2, and give the probe a `terminationGracePeriodSeconds` of 2.
starter_fails: no_restarts
fixes:
  - files: [fixes/solution.yaml]
    why: |
      A timeout of 2 s lets the slow answers pass. The freeze is noticed within 2 × 2 + 2 = 6 s, and the probe's own
      grace period ends it 2 s later. A deleted pod still gets the full 30 s to finish its work.
  - files: [fixes/pod-grace.yaml]
    why: The longer timeout with a short grace period for the whole pod works too. But it also cuts short every ordinary shutdown.
  - files: [fixes/timeout-only.yaml]
    fails: restarted_within
    why: The longer timeout alone spares the slow pod. The frozen one still sits out a grace period of 30 s.
  - files: [fixes/tcp.yaml]
    fails: restarted_within
    why: A `tcpSocket` probe is never slow, because the kernel accepts the connection. It does that for a frozen process too.
  - files: [fixes/no-probe.yaml]
    fails: restarted_within
    why: With no probe, nothing is restarted by mistake. But a frozen process has not exited, so it stays for ever.
