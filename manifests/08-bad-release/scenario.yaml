title: Stop a release that dies late
goal: |
  This manifest was tuned for quick releases. The check deploys it twice, and makes one release to each copy:

  1. The bad version passes its probe, then exits 3 s after every start. Both old pods must still be there 10 s after
     it is applied. Requests that reach the bad version may fail.
  2. The good version must replace every pod, however long that takes, with no failed request.

  The app's settings, its image, its command, the number of replicas and what the readiness probe asks are fixed.
pinned: [container.readinessProbe.httpGet]
trials:
  - name: Bad release
    steps:
      - apply: {env: {VERSION: v2, PLAN: "3: EXIT=1"}}
      - observe: 10
    passes_when:
      - kept_old_pods
  - name: Good release
    steps:
      - release: {env: {VERSION: v2}}
    passes_when:
      - replaced_every_pod
      - no_failed_requests
hints:
  - |
    In the timeline of the bad release, look at when each old pod is deleted. They go for two different reasons.
  - |
    One goes at once, because the strategy allows it. The other goes when a new pod counts as available, and that is
    too soon.
  - |
    Set `maxUnavailable` to 0, and set `minReadySeconds` in the Deployment's `spec` to a few seconds more than the bad
    version lives.
starter_fails: kept_old_pods
fixes:
  - files: [fixes/solution.yaml]
    why: |
      No old pod may go until a new one is available, and the bad version never stays Ready for 7 s. The margin
      matters: the Ready condition is stamped in whole seconds, and the kubelet can take a second to notice an exit.
      A `maxSurge` of 1 would also keep the bad version's share of the traffic down, at the price of a slower release.
  - files: [fixes/initial-delay.yaml]
    why: |
      With `maxUnavailable: 0`, a readiness probe that waits 7 s before its first attempt also works, and here it even
      saves the requests. It would miss a version that dies *of* its requests, and it delays every scale-up and restart.
  - files: [fixes/min-ready-only.yaml]
    fails: kept_old_pods
    why: "`minReadySeconds` alone saves one old pod. `maxUnavailable: 50%` gives the other away before any new pod exists."
  - files: [fixes/deadline.yaml]
    fails: kept_old_pods
    why: A short `progressDeadlineSeconds` in place of `minReadySeconds` stops nothing. It only reports, and this release makes progress.
  - files: [fixes/liveness.yaml]
    fails: kept_old_pods
    why: A liveness probe in place of `minReadySeconds` has nothing to do. The process exits by itself, and the rollout never asks about liveness.
