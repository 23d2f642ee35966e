title: The drain fails at once
goal: |
  A node has a failing disk and must be emptied today. The drain does not wait or try again: it ends with an error
  straight away, and this service's three pods stay where they are. They are all Ready, and last month the same
  command worked. The service needs two pods to carry its load.

  The check starts every pod on one node, and drains that node under traffic. You pass when the drain finishes, at least
  2 pods are Ready throughout, and no request fails. The app's settings, its image, command, readiness probe and hook
  are fixed, and so are the number of replicas and the nodes that its pods may run on.
starter: [service.yaml]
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
  - Read the drain's error to its end. It is not the refusal that a budget gives when it has no pod to spare.
  - Compare the selectors in `kubectl describe pdb` with `kubectl get pods --show-labels`.
  - Each pod may come under one budget only, whatever the budgets allow. Before you choose which, work out how many of three pods each would let go.
cause: |
  Two budgets selected the same pods: the service's own by `app`, and one for the whole shop by `part-of`. The Eviction
  API does not choose between budgets or combine them. It answers 500, and a drain tries again only after a 429.
lab: 15-disruption-budgets
starter_fails: drained
fixes:
  - files: [fixes/solution.yaml]
    why: The shop's budget now leaves out the pods that have their own, and still covers any others.
  - files: [fixes/one-budget.yaml]
    why: Deleting either budget works too, if the one that stays lets only one pod go. `kubectl apply` deletes nothing, so that takes a `kubectl delete`.
  - files: [fixes/loosen-both.yaml]
    fails: drained
    why: Loosening both changes nothing, even to 100%. The API counts the budgets before it reads them.
  - files: [fixes/shop-only.yaml]
    fails: at_least_serving
    why: Deleting the service's own budget leaves the shop's 50%, which is rounded up to two of the three pods.
