title: A hung pod is never restarted
goal: |
  About once a week, one of this service's pods stops answering. It has a liveness probe for just that, yet the pod
  sits there until somebody deletes it by hand. One has just hung again.

  The check makes a pod hang under traffic. You pass when a new process has started in it within 12 s, and requests have
  stopped failing within 7 s. The hang, the app's settings, its image, its command and the number of replicas are fixed.
starter: [service.yaml]
onset:
  name: The hang
  steps:
    - observe: 3
    - steer: {pod: 0, HANG: handlers}
    - observe: 9
trials:
  - name: A hang
    steps:
      - observe: {seconds: 5, until: {logged: {event: probe, path: /livez}}}
      - steer: {pod: 0, HANG: handlers}
      - observe: {seconds: 14, until: {recovered: {pod: 0}}}
    passes_when:
      - restarted_within: 12
      - lost_only_within: 7
hints:
  - The app logs every probe that reaches it. Read the log of the healthy pod. Which probes do you expect there, and which do you find?
  - A probe that fails counts towards a restart. A probe that the kubelet cannot even send does not. `kubectl describe pod` shows what it said.
  - Compare the port that the liveness probe names with the ports that the container declares.
cause: |
  The liveness probe asked for a port named `http`. The Service has a port of that name, but the container calls its
  own `web`. The kubelet could not work out where to send the probe, and it discards such a result instead of
  counting a failure. So the probe never ran, on hung pods or on healthy ones.
lab: 04-probes-that-lie
starter_fails: restarted_within
fixes:
  - files: [fixes/solution.yaml]
    why: The probe now names the container's port, so it runs, times out three times and restarts the container.
  - files: [fixes/number.yaml]
    why: The port's number works as well as its name, and needs no declaration.
  - files: [fixes/shorter-period.yaml]
    fails: restarted_within
    why: A shorter period only makes the kubelet discard its result more often.
