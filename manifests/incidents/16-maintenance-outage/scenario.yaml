title: Routine maintenance took the service down
goal: |
  A node has just been drained for a kernel patch, and for a moment this service answered nobody. It has three replicas
  and a disruption budget, and the drain reported no trouble. The other nodes are due tomorrow. The service needs two
  pods to carry its load.

  The check starts every pod on one node, and drains that node under traffic. You pass when the drain finishes, at least
  2 pods are Ready throughout, and no request fails. The app's settings, its image, command, readiness probe and hook
  are fixed, and so are the nodes that its pods may run on.
starter: [service.yaml]
editable: [replicas]
pinned:
  - container.readinessProbe
  - container.lifecycle
  - pod.nodeName
  - pod.nodeSelector
  - pod.affinity.nodeAffinity
  - taints
trials:
  - name: A drain
    whole_nodes: true
    start_on: 0
    steps:
      - observe: {seconds: 3, until: budgets_counted}
      - drain: {stop_if_blocked: true}
      - observe: {seconds: 6, until: ready}
    passes_when:
      - drained
      - at_least_serving: 2
      - no_failed_requests
hints:
  - "`kubectl get pdb` allows no disruption, yet the drain was never refused. How many pods does `kubectl describe pdb web` count?"
  - A pod must have every label in a selector. Compare the budget's with `kubectl get pods --show-labels`. Then look at the allowed disruptions again.
  - There are two faults. The budget has to select the pods, and it has to ask for fewer of them than there are.
cause: |
  The budget selected `track: stable`, a label that these pods do not have, so it covered none of them and the drain
  evicted all three at once. That hid a second fault: `minAvailable: 3` of three replicas allows no eviction, so the
  budget would have blocked every drain from the day that it began to work.
lab: 15-disruption-budgets
starter_fails: at_least_serving
fixes:
  - files: [fixes/solution.yaml]
    why: The budget now has the Deployment's own selector, and lets one pod go at a time.
  - files: [fixes/label-the-pods.yaml]
    why: "Giving the pods the missing label works too, at the price of a release. With `minAvailable: 2`, one of them may go."
  - files: [fixes/selector-only.yaml]
    fails: drained
    why: Mending only the selector trades the outage for a drain that never ends, since the budget asks for every pod.
  - files: [fixes/number-only.yaml]
    fails: at_least_serving
    why: No number matters in a budget that selects no pod.
