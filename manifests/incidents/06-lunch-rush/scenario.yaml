title: The pods restart in the lunch rush
goal: |
  At noon every day, orders come in twice as fast as this service can take them. Losing some of those is accepted. But
  in the middle of the rush a pod restarts, and so does the other, and then nobody is served at all. It has just
  happened again. The team's quota is two pods, and it will not be raised.

  The check deploys the service twice. One copy gets a burst of 5 s. No pod may restart, and from 10 s after the burst
  no request may fail. In the other copy a pod hangs, and must have a new process within 17 s. The quota, the image, the
  command and the number of replicas are fixed. You may change the app's settings that the manifest has, except
  `BOOT_SECONDS`, `WORK` and `WORKERS`, but add none.
starter: [service.yaml]
editable: [QUEUE_LIMIT, LOG_LOAD_SECONDS]
onset:
  name: Noon
  traffic: [{rate: 10}]
  steps:
    - observe: 2
    - burst: {rate: 70, seconds: 5}
    - observe: 6
trials:
  - name: The rush
    traffic: [{rate: 10}]
    steps:
      - burst: {rate: 70, seconds: 5}
      - observe: 13
    passes_when:
      - no_restarts
      - served_after_burst: 10
  - name: A hang
    traffic: []
    steps:
      - observe: {seconds: 4, until: {logged: {event: probe, path: /livez}}}
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 18, until: {logged: {event: start, pod: 0}}}
    passes_when:
      - restarted_within: 17
hints:
  - Did the app crash, or was it stopped? Read a pod's events, and the end of `kubectl logs --previous`.
  - "`/livez` takes no time to answer, yet it timed out. The `load` lines say what a probe found ahead of it. How long do two workers need for that, at 0.1 s each?"
  - Either keep the queue so short that a probe gets through it within its timeout, or give the probes time to get through a long one.
cause: |
  A probe waits for a worker like any request. In the rush each pod's queue grew by a second's work every second, so
  the probes soon timed out, and the kubelet took a busy pod for a dead one. Killing it threw away its queue and left
  its share to the other pod, which was failing the same probe.
lab: 13-one-dependency
starter_fails: no_restarts
fixes:
  - files: [fixes/solution.yaml]
    why: |
      Eight requests are 0.4 s of work. The app now refuses at once what it could not have answered in time, so the
      probes get through, and it serves at its full rate all through the rush, however long that lasts.
  - files: [fixes/patient-probes.yaml]
    why: |
      Probes that wait 6 s also get through this rush. But the queue stays, so nearly every caller gives up until it has
      drained, and a longer rush would need a longer timeout.
  - files: [fixes/more-replicas.yaml]
    fails: pinned
    why: More replicas get no pods, because the quota is used up. An autoscaler would be no help either, as the rush is over before it acts.
  - files: [fixes/tcp.yaml]
    fails: restarted_within
    why: A `tcpSocket` probe never waits for a worker. For the same reason it passes on a hung app.
