title: Cut the probe load, and keep the deadline
goal: |
  This pod stands for each of 200 replicas, which together get 400 probes a second. Choose timers that bring a pod down
  to at most 40 probes a minute, as measured in its log. The check deploys your manifest twice. In one pod every other
  probe fails, and it must stay Ready and not be restarted. The other hangs just after a probe, and must be marked
  unready within 8 s and restarted within 16 s. Reporting takes up to 1 s and restarting up to 2 s, which leaves your
  probes 7 s and 14 s. The handlers of both probes, the app's settings, its image, its command and the number of
  replicas are fixed.
pinned: [container.readinessProbe.httpGet, container.livenessProbe.httpGet]
trials:
  - name: Hiccups
    traffic: []
    steps:
      - steer: {pod: 0, READYZ: "500,200", LIVEZ: "500,200"}
      - observe: {seconds: 16, until: {logged: {event: probe, path: /livez, times: 2}}}
      - observe: {seconds: 8, until: {logged: {event: probe, path: /readyz, times: 2}}}
      - observe: 1
    passes_when:
      - at_most_probes_a_minute: 40
      - stayed_ready
      - no_restarts
  - name: A hang
    traffic: []
    steps:
      - wait: {until: {logged: {event: probe, path: /livez}}, within: 16}
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 17, until: {logged: {event: start}}}
    passes_when:
      - unready_within: 8
      - restarted_within: 16
hints:
  - |
    A probe costs 60 / P a minute, whatever its threshold, and the two share one limit. Which of them has the time to
    ask less often?
  - |
    A hang is noticed within F × P + T. That must be at most 7 s for readiness and 14 s for liveness, and F must be at
    least 2, or a single hiccup is acted on.
  - |
    Readiness every 2 s costs 30 probes a minute, and leaves 10 for liveness. Lower the liveness threshold to match.
starter_fails: at_most_probes_a_minute
fixes:
  - files: [fixes/solution.yaml]
    why: |
      Readiness has the tight deadline, so it gets 30 of the 40 probes, and notices a hang within 7 s. Liveness needs
      only 10 to notice it within 13 s. At 200 replicas that is a third of the load.
  - files: [fixes/even-split.yaml]
    why: |
      Both every 3 s, with thresholds of 2 and 4, also comes to 40. Readiness then always overlooks a fault of under 3 s
      in place of 4 s, and liveness one of under 9 s in place of 6 s.
  - files: [fixes/longer-periods.yaml]
    fails: unready_within
    why: Tripling both periods cuts the load to 40. With the old thresholds, it takes 10 s and 19 s to notice a hang.
  - files: [fixes/one-strike.yaml]
    fails: stayed_ready
    why: Readiness every 6 s with a threshold of 1 is cheap and in time. One failed probe then costs the pod 6 s out of the Service.
  - files: [fixes/liveness-only.yaml]
    fails: at_most_probes_a_minute
    why: Slowing only liveness is not enough. Readiness every second is 60 probes a minute by itself.
  - files: [fixes/no-liveness.yaml]
    fails: pinned
    why: Without a liveness probe the load fits, and a pod that hangs is never restarted.
