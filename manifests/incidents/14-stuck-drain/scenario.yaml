title: The drain hangs on pods that are already broken
goal: |
  Two of this service's four pods have stopped being Ready. Both are on a node that is misbehaving, so the platform team
  set out to drain it. The drain has evicted nothing, not even the two pods that get no traffic. Deleting them by hand
  would do for tonight, but the next drain has to get through with nobody awake.

  The check starts every pod on one node, breaks two, and drains that node under traffic. You pass when the drain
  finishes, no request fails, and a Ready pod is only ever evicted if that leaves at least 3 others Ready. The fault, the
  app's settings, its image, command, probes and hook are fixed, and so are the number of replicas and the nodes that
  its pods may run on.
starter: [service.yaml]
pinned:
  - container.readinessProbe
  - container.livenessProbe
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
      - steer: {pod: 0, READYZ: 503}
      - steer: {pod: 1, READYZ: 503}
      - wait: {until: {unready: {pod: 0}}}
      - wait: {until: {unready: {pod: 1}}}
      - observe: {seconds: 3, until: budgets_counted}
      - drain: {stop_if_blocked: true}
    passes_when:
      - drained
      - evictions_left_ready: 3
      - no_failed_requests
hints:
  - Compare `currentHealthy` with `desiredHealthy` in `kubectl get pdb web -o yaml`. What would have to happen for the first to rise?
  - The budget is right to hold on to the two Ready pods, so its number is not the trouble. Why does it hold on to the other two?
  - "`kubectl explain pdb.spec` lists a field that decides when an unready pod may be evicted."
cause: |
  By default, a budget lets a running but unready pod be evicted only while it has all the healthy pods that it
  asks for. This one asked for three and had two, so it kept the broken pods too, in case they recovered. Only their
  eviction would have brought healthy replacements, so the drain and the budget waited for each other.
lab: 16-drains-and-lost-nodes
starter_fails: drained
fixes:
  - files: [fixes/solution.yaml]
    why: |
      With `AlwaysAllow`, the broken pods go at once, which costs the service nothing. Their replacements bring it back to
      four, and then the Ready pods go one at a time.
  - files: [fixes/protects-nothing.yaml]
    fails: evictions_left_ready
    why: "`minAvailable: 0` lets the drain through, taking pods that serve as readily as broken ones."
  - files: [fixes/lower-minimum.yaml]
    fails: evictions_left_ready
    why: "`minAvailable: 2` frees the broken pods. Once they are replaced, it lets the drain take the service down to two again."
