title: It dies on every migration night
goal: |
  Tonight's release migrates the database, and the service has not come back. The same thing happened at the last
  migration, and somebody ran that one from a laptop. Ordinary releases start in a second and give no trouble.

  The check deploys the service twice. With a migration, which takes 15 s, the pod must turn Ready without a restart.
  Without one, it must be Ready within 12 s of listening, and answer through the Service. It then hangs, as this app
  sometimes does soon after a start, and must have a new process within 9 s. The app's settings, its image, its command
  and the number of replicas are fixed.
starter: [service.yaml]
onset:
  name: Tonight's release
  ready: false
  traffic: [{rate: 10}]
  steps:
    - observe: {seconds: 20, until: {restarted: {times: 2}}}
trials:
  - name: A migration
    ready: false
    traffic: []
    steps:
      - wait: boot_decided
    passes_when:
      - no_restarts
  - name: An ordinary start, then a hang
    ready: false
    traffic: []
    env: {BOOT_SECONDS: "1"}
    steps:
      - wait: booted
      - wait: {until: ready, within: 12}
      - send: {rate: 10}
      - wait: routed
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 10, until: recovered}
    passes_when:
      - restarted_within: 9
hints:
  - Read `kubectl logs --previous`. How long did that process live, what was it doing, and did it end by itself?
  - The pod's events say who stopped it. Add up how long that probe waits for an app that does not listen yet.
  - Any patience that you give the liveness probe applies to the hang as well. Another kind of probe can hold it off for just as long as a start takes.
cause: |
  The app migrates before it listens, and that takes 15 s. The liveness probe began after 3 s and gave up at its second
  refusal, so it killed every attempt within about 7 s. Each new container began the migration again. An ordinary start
  is over before the first probe, which is why only migrations showed it.
lab: 03-startup
starter_fails: no_restarts
fixes:
  - files: [fixes/solution.yaml]
    why: |
      A startup probe holds off the liveness probe until the app is up, here for about a minute at most. After an
      ordinary start it passes at once, so an early hang is caught as quickly as any other.
  - files: [fixes/long-delay.yaml]
    fails: restarted_within
    why: An initial delay of 60 s covers the migration. It also leaves every ordinary start unwatched for a minute.
