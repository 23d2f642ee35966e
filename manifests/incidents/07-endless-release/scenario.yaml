title: The release never finishes
goal: |
  The pipeline ran `kubectl rollout restart` to pick up a new certificate, and it is still waiting. No request has
  failed, but the old pods hold the old certificate, and that expires tonight. Releases worked until the cluster was
  cut from three workers to two.

  The check makes such a release under traffic. You pass when every pod is replaced, at least one serves at every
  moment, and no request fails. Afterwards the loss of one node must not be able to take both pods, and that may not be
  left to luck. The release that is waiting now has to finish too. The app's settings, its image, its command and the
  number of replicas are fixed. A pod may not tolerate a cordon or the control plane's taint.
starter: [service.yaml]
pinned: [taints]
onset:
  name: The release
  traffic: [{rate: 20}]
  steps:
    - restart
    - observe: 8
trials:
  - name: A release
    whole_nodes: true  # it breaks only where there are exactly two workers
    traffic: [{rate: 20}]
    steps:
      - restart
      - wait: rollout_decided
      - observe: {seconds: 5, until: {sent: 100}}
    passes_when:
      - replaced_every_pod
      - at_least_serving: 1
      - no_failed_requests
      - kept_apart
hints:
  - "`kubectl get pods -o wide` shows a pod that is waiting. Its events say why each node turned it down."
  - The new pod waits for an old one to go. What are the old ones waiting for? Turn the strategy's percentages into pods.
  - Of two replicas, 25% unavailable rounds down to none. Let one old pod go before its replacement is there.
cause: |
  Each pod demands a node with no other `web` pod on it, and both workers had one. So the new pod could start only after
  an old one had gone. But the default `maxUnavailable` of 25% rounds down to 0 of 2, so an old pod could go only after a
  new one was available. The third worker used to break that tie.
lab: 06-rolling-update
starter_fails: replaced_every_pod
fixes:
  - files: [fixes/solution.yaml]
    why: One old pod goes first, and its replacement takes over its node. The price is half the capacity while a release lasts.
  - files: [fixes/per-release.yaml]
    why: |
      With `matchLabelKeys: [pod-template-hash]`, a pod avoids only those of its own release, and capacity stays whole.
      The pods that are running now still keep the new ones off their nodes, so this once they have to be made to go first.
  - files: [fixes/recreate.yaml]
    fails: at_least_serving
    why: "`Recreate` frees both nodes, by stopping both pods before it starts any."
  - files: [fixes/more-surge.yaml]
    fails: replaced_every_pod
    why: A larger `maxSurge` makes two pods that have nowhere to go, where there was one.
  - files: [fixes/no-rule.yaml]
    fails: kept_apart
    why: Without the rule the release goes through, and both pods can end up on one node. A preferred rule makes that rarer, and no more.
