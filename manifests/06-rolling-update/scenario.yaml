title: Never below full capacity, within a pod limit
goal: |
  This service needs all four of its pods, and has room for one more, not counting pods that are terminating. The check
  deploys your manifest and releases a new version of it under traffic:

  1. At least four pods must be Ready and serving at every moment.
  2. The ReplicaSets must never ask for more than five in all.
  3. Every pod must be replaced, and no request may fail.

  The app's settings, its image, its command and the number of replicas are fixed.
trials:
  - name: Your release
    traffic: [{rate: 30}]
    steps:
      - release: {env: {VERSION: v2}}
    passes_when:
      - at_least_serving: 4
      - at_most_pods: 5
      - replaced_every_pod
      - no_failed_requests
hints:
  - |
    Turn the two percentages into pods. What are the most pods, and the fewest available ones, that they allow?
  - |
    `maxUnavailable` sets the floor and `maxSurge` the ceiling. Both have to change, and both take a plain number.
  - |
    The floor is all four replicas, so none may be unavailable. The ceiling is five, which is one above four.
starter_fails: at_least_serving
fixes:
  - files: [fixes/solution.yaml]
    why: |
      One new pod starts, and an old one goes only when the new one is available. The price is time: four boots, one
      after another. If the limit is a ResourceQuota, leave more room than this, because a quota counts terminating
      pods as well.
  - files: [fixes/percentages.yaml]
    why: |
      20% for both is 0.8 of a pod, which rounds up to a surge of 1 and down to 0 unavailable. It stops being right
      when someone scales to five replicas.
  - files: [fixes/defaults.yaml]
    fails: at_least_serving
    why: The defaults keep full capacity only up to three replicas. Of four, 25% is one whole pod, and it goes at once.
  - files: [fixes/none-unavailable.yaml]
    fails: at_most_pods
    why: "`maxUnavailable: 0` alone holds the floor, but a surge of 50% still makes six pods."
  - files: [fixes/no-probe.yaml]
    fails: at_least_serving
    why: |
      Without the readiness probe the right limits give a quicker release, because each old pod goes while its
      replacement is still booting. The floor is only as true as Ready is.
