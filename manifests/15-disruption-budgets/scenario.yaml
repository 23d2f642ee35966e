title: A budget that holds at every size
goal: |
  An autoscaler runs this service on 2 pods at night and 7 at noon, and nodes are drained at any hour. The service can
  spare a quarter of its pods, or one pod when a quarter is less than that. The check scales it to 2, 4 and 7 replicas,
  and at each size asks to evict every pod at once. You pass when at least one eviction is granted at each size, and
  Ready pods never fall below 1 of 2, 3 of 4 and 6 of 7. The app's settings, its image, its command, its readiness probe
  and `replicas` are fixed.
trials:
  - name: Your budget
    traffic: []
    steps:
      - observe: {seconds: 3, until: budgets_counted}
      - evict_all
      - scale: 4
      - wait: {until: {ready_pods: 4}}
      - observe: {seconds: 3, until: budgets_counted}
      - evict_all
      - scale: 7
      - wait: {until: {ready_pods: 7}}
      - observe: {seconds: 3, until: budgets_counted}
      - evict_all
      - observe: 1  # so that the picture shows what the last evictions did
    passes_when:
      - eviction_granted_at: {replicas: 2}
      - ready_floor_at: {replicas: 2, floor: 1}
      - eviction_granted_at: {replicas: 4}
      - ready_floor_at: {replicas: 4, floor: 3}
      - eviction_granted_at: {replicas: 7}
      - ready_floor_at: {replicas: 7, floor: 6}
pinned: [container.readinessProbe]
hints:
  - |
    The starter fails in opposite ways at the two ends. For each size, write down the fewest and the most pods that the
    budget may let go.
  - |
    A number in `minAvailable` stays put while the Deployment grows, so no number suits both 2 and 7. As a percentage it
    is rounded up: what does that leave to evict from 2 pods? Try the other field.
  - |
    Replace `minAvailable` with `maxUnavailable`. It must come to exactly 1 at all three sizes, and a percentage is
    rounded up here too.
starter_fails: eviction_granted_at
fixes:
  - files: [fixes/solution.yaml]
    why: |
      `maxUnavailable` moves the floor with the Deployment. Whatever the size, a drain gets one pod, and the next only
      when every replica is Ready again.
  - files: [fixes/a-tenth.yaml]
    why: "`maxUnavailable: 10%` is rounded up to one pod at these sizes, and lets drains go faster if the service outgrows ten."
  - files: [fixes/a-quarter.yaml]
    fails: ready_floor_at
    why: "`maxUnavailable: 25%` reads like the goal, but a quarter of 7 is rounded up to 2, which leaves 5."
  - files: [fixes/three-quarters.yaml]
    fails: eviction_granted_at
    why: "`minAvailable: 75%` keeps enough pods Ready, but 75% of 2 is rounded up to 2. At night no node can be drained."
  - files: [fixes/lower-minimum.yaml]
    fails: ready_floor_at
    why: "`minAvailable: 1` unblocks the night, and at noon lets six of seven go at once."
  - files: [fixes/no-budget.yaml]
    fails: ready_floor_at
    why: Without the budget no drain is ever stuck, and one drain can take every pod.
