title: Meet a deadline without flapping
goal: |
  This service's pods drop out at the slightest blip. Choose better timers for its readiness probe. The check deploys
  your manifest twice, and assumes the worst phase both times:

  1. A pod answers 500 for 3.1 s, beginning exactly at a probe. It must stay Ready.
  2. A pod hangs. It must be unready within 8 s. Reporting the verdict can take one of those, which leaves your
     probe 7 s.

  The probe's handler, the app's settings, its image, its command and the number of replicas are fixed.
pinned: [container.readinessProbe.httpGet]
trials:
  - name: A blip
    traffic: [{rate: 10}]
    steps:
      - steer: {pod: 0, WORK: 500, READYZ: 500}
      - wait: {until: {logged: {event: probe, pod: 0, path: /readyz, status: 500}}}
      - steer: {pod: 0, PLAN: "3.1: WORK=200 READYZ=200"}
      - observe: 5
    passes_when:
      - stayed_ready
  - name: A hang
    traffic: [{rate: 10}]
    steps:
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 9, until: {unready: {pod: 0}}}
    passes_when:
      - unready_within: 8
hints:
  - |
    Each requirement is about one end of the detection window. Which end decides whether a blip is ignored, and which
    whether the deadline is met?
  - |
    You need (F − 1) × P to be at least 4 s, and F × P + T to be at most 7 s. The second formula holds only while the
    timeout is no longer than the period.
  - |
    Keep the period and the timeout at 1 s, and raise `failureThreshold` to 5 or 6.
starter_fails: stayed_ready
fixes:
  - files: [fixes/solution.yaml]
    why: Six failures a second apart ignore any blip under 5 s, and notice a hang in 6 to 7 s.
  - files: [fixes/every-two.yaml]
    why: Three failures 2 s apart meet the same deadline with half the probes, and ignore a blip under 4 s.
  - files: [fixes/two-strikes.yaml]
    fails: stayed_ready
    why: Two failures 3 s apart multiply to the same 6 s. But they are only 3 s apart, and both fit into the blip.
  - files: [fixes/long-timeout.yaml]
    fails: unready_within
    why: A timeout of 3 s with five failures a second apart rides out the blip, and takes 15 s or more to notice the hang.
  - files: [fixes/no-probe.yaml]
    fails: pinned
    why: A pod with no probe never flaps, and never leaves the Service when it hangs either.
