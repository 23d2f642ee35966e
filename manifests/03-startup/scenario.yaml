title: Survive a slow boot, and still catch a hang fast
goal: |
  This app boots in anything from 1 to 15 s. The check deploys your manifest twice:

  1. With a boot of 15 s, the pod must become Ready without a restart.
  2. With a boot of 1 s, it must be Ready within 5 s of the boot's end. The app then hangs: it answers nothing, but
     still exits at once on SIGTERM. A new container must be running within 7 s, even if the hang begins just after
     a probe.

  The app's settings, its image, its command and the number of replicas are fixed.
trials:
  - name: Slow boot
    ready: false
    traffic: []
    steps:
      - wait: boot_decided
    passes_when:
      - no_restarts
  - name: Quick boot, then a hang
    ready: false
    traffic: []
    env: {BOOT_SECONDS: "1"}
    steps:
      - wait: booted
      - wait: {until: ready, within: 5}
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 8, until: recovered}
    passes_when:
      - restarted_within: 7
hints:
  - |
    In the slow boot, look at what the app was doing each time that it was stopped. Which probe asked for that, and is
    that probe wrong once the app is up?
  - |
    Any patience that you give the liveness probe also applies to the hang. You need something that waits for as long
    as this boot takes and no longer. Count what it guarantees in gaps between attempts.
  - |
    Leave the liveness probe as it is. Add a `startupProbe` on `/startupz`, with `periodSeconds: 1` and a
    `failureThreshold` well above 16.
starter_fails: no_restarts
fixes:
  - files: [fixes/solution.yaml]
    why: |
      Thirty attempts a second apart guarantee 29 s, about twice the slowest boot. After a quick boot, the first pass
      hands over to the liveness probe, which needs at most 4 s to catch the hang.
  - files: [fixes/tcp.yaml]
    why: A TCP startup probe does as well, since this app listens only when it has booted. Fifteen attempts 2 s apart guarantee 28 s.
  - files: [fixes/long-delay.yaml]
    fails: restarted_within
    why: An initial delay of 20 s covers the slow boot, and leaves the quick one unwatched for 19 s.
  - files: [fixes/default-threshold.yaml]
    fails: no_restarts
    why: A startup probe with the default threshold of 3 gives up just as early as the liveness probe did.
  - files: [fixes/no-liveness.yaml]
    fails: restarted_within
    why: A startup probe in place of the liveness probe stops at its first pass. After that, nothing restarts a hung app.
