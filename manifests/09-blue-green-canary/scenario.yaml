title: Cut over and retire the old version with no loss
goal: |
  `blue-draining.yaml` is running, with one fresh and one pooled client. Your file is the release plan. The check
  applies its objects **one at a time, from top to bottom**. After each, it waits until every Deployment has just the
  available pods that it asks for, and then 2 s more. You pass when new connections went from v1 to v2 in one switch, two
  pods of v2 are Ready, no pod of v1 runs, and no request has failed. The app's settings, its image and its command are
  fixed, and both Deployments must stay in the file.
editable: [replicas]
trials:
  - name: Your cutover
    start_from: [blue-draining.yaml]
    traffic: [{}, {connections: pooled}]
    steps:
      - apply_in_order: {pause: 2}
    passes_when:
      - no_failed_requests
      - cut_over: {old: v1, new: v2, by_switch: true}
      - ends_with: {pods: 2, version: v2}
hints:
  - |
    A cutover has three steps. Which object is each of them, and what must be true before the next may begin?
  - |
    Green has to exist before the Service points at it, and the pipeline has to be able to tell that green has
    booted. Then look at which version the pooled client is talking to at the end.
  - |
    Put `web-green` first and give it the readiness probe that blue has. The Service comes second. Last comes
    `web-blue`, with `replicas: 0`.
starter_fails: no_failed_requests
fixes:
  - files: [fixes/solution.yaml]
    why: |
      The probe holds the pipeline until green can serve. The selector then moves every new connection at once. Scaling
      blue to zero makes its pods drain, which is what moves the pooled client.
  - files: [fixes/min-ready.yaml]
    why: |
      A `minReadySeconds` longer than the boot, in place of the probe, also holds the pipeline, and green gets no traffic
      before the switch. It is a guess about the boot, though, and it will not protect a green pod that restarts later.
  - files: [fixes/no-probe.yaml]
    fails: no_failed_requests
    why: The right order without a probe switches to pods that are Ready and still booting.
  - files: [fixes/keep-blue.yaml]
    fails: ends_with
    why: Leaving blue up loses nothing, but the release is not over. The pooled client stays on v1.
  - files: [fixes/select-both.yaml]
    fails: cut_over
    why: |
      A Service that selects only `app: web` needs no switch and loses nothing, but both versions then take new
      connections together. That is a canary, not a cutover.
