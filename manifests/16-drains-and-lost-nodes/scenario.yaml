title: Drain each worker in turn with no loss
goal: |
  The cluster is due for an upgrade, and this service stands in its way. The check starts all of your pods on one
  worker, as an earlier drain would have left them, and sends 40 requests a second. It drains that worker, uncordons
  it, and drains the other straight away. You pass when both drains succeed, no request fails, and at least one pod is
  Ready at all times (a pod that is being deleted does not count). The check interrupts a drain that can never finish.

  You may change the budget, the number of replicas, the probes and how a pod shuts down. The app's settings, its image
  and its command are fixed. A pod may not name a node, or tolerate a cordon or the control plane's taint.
trials:
  - name: Your upgrade
    whole_nodes: true
    start_on: 0
    steps:
      - drain_in_turn: {stop_if_blocked: true}
    passes_when:
      - drained
      - ready_floor: 1
      - no_failed_requests
editable: [replicas]
pinned: [pod.nodeName, taints]
hints:
  - |
    Every eviction is refused, although every pod is Ready. How far above the budget's floor is the line of Ready pods?
  - |
    The budget has to let one pod go and keep the other. Once it does, look at when requests fail: a budget decides
    whether a pod may go, and has no say in how it goes.
  - |
    Replace `minAvailable: 2` with `maxUnavailable: 1`, and add a `lifecycle.preStop` hook that sleeps for 3 seconds,
    as in `web.yaml`.
starter_fails: drained
fixes:
  - files: [fixes/solution.yaml]
    why: |
      The budget lets one pod go and holds the other until the replacement is Ready. The sleep keeps each evicted pod
      serving until routing has let go of it and its last requests are answered.
  - files: [fixes/third-replica.yaml]
    why: |
      If the service really needs two pods, keep `minAvailable: 2`, run three, and add the hook. Each drain then takes
      one more turn.
  - files: [fixes/no-budget.yaml]
    fails: ready_floor
    why: |
      Deleting the budget gets the drain through by evicting both pods at once. From then on the service depends on
      new pods starting before the old ones' sleep is over.
  - files: [fixes/budget-only.yaml]
    fails: no_failed_requests
    why: With the right budget and no hook, the pods go one at a time, and each takes its unanswered requests with it.
  - files: [fixes/percentage.yaml]
    fails: drained
    why: "`minAvailable: 75%` looks gentler than 2, but 75% of two pods is rounded up to two."
