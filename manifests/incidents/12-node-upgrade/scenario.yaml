title: The node upgrade hangs
goal: |
  Tonight's node upgrade has not got past its first node. The drain is waiting for this service, though all three of
  its pods are Ready and the other node has room. The platform team has interrupted it, and will try again when you
  say so. The service needs two pods to carry its load.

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
  - The drain says what refuses it. How many disruptions does `kubectl get pdb` allow, with every pod healthy?
  - The budget's status, in `kubectl get pdb web -o yaml`, has `currentHealthy` and `desiredHealthy`. Work out the second from the spec yourself.
  - A budget rounds a percentage up to whole pods. Say what you mean in pods, so that one of the three may go and two must stay.
cause: |
  `minAvailable: 80%` of 3 pods is 2.4, and a budget rounds up. It asked for all three, so it allowed no eviction even
  with the service in perfect health, and the drain would have tried again every 5 s for ever.
lab: 15-disruption-budgets
starter_fails: drained
fixes:
  - files: [fixes/solution.yaml]
    why: "`maxUnavailable: 1` lets one pod go, and the next when its replacement is Ready. It does so at any number of replicas."
  - files: [fixes/five-replicas.yaml]
    why: Five replicas are the fewest at which 80% leaves a whole pod to spare. The drain will hang again if anybody scales down.
  - files: [fixes/no-budget.yaml]
    fails: at_least_serving
    why: Without the budget the drain finishes, by evicting all three pods at once.
  - files: [fixes/two-thirds.yaml]
    fails: drained
    why: 67% looks like two pods in three. It comes to 2.01, which is rounded up to 3 again.
  - files: [fixes/other-node.yaml]
    fails: pinned
    why: A `nodeSelector` keeps the pods off this node, and the upgrade hangs on the next.
