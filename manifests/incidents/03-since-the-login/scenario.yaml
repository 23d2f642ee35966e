title: Restarts since the login went on
goal: |
  Since this morning's release, callers have to log in. They do, and they get their answers. But the pods now restart
  every few seconds, and the gaps in service are getting longer. Security will not have the release rolled back.
  Bear in mind, too, that this app hangs about once a month.

  The check sends traffic for 11 s and then makes one pod hang. You pass when the healthy pod is never restarted, the
  hung one has a new process within 11 s, and requests fail only in the first 7 s of the hang. `/` and `/static` must
  still need a login. The image, the command and the number of replicas are fixed. You may change the app's settings
  that the manifest has, except `AUTH`, but add none.
starter: [service.yaml]
editable: [PUBLIC_PATHS]
onset:
  name: After the release
  traffic: [{rate: 20}]
  steps:
    - observe: {seconds: 12, until: restarted}
    - observe: 3
trials:
  - name: A quiet spell, then a hang
    traffic: [{rate: 20}]
    steps:
      # A pod that keeps restarting is steered just after a start, when it is sure to be running.
      - observe: {seconds: 11, until: {logged: {event: listening, pod: 0}}}
      - steer: {pod: 0, HANG: handlers}
      # Well past the deadline: a probe that fails on every pod must not pass by its timing.
      - observe: 14
    passes_when:
      - healthy_pods_spared
      - restarted_within: 11
      - lost_only_within: 7
      - kept_private: [/, /static]
hints:
  - Did the app end by itself, or was it told to? `kubectl logs --previous` and the pod's events both say.
  - Two probes ask this app, and one of them passes. Compare the statuses that they get. What does a caller send that the kubelet does not?
  - Either the liveness probe's path has to be open, as the readiness probe's is, or the probe has to send an `Authorization` header.
cause: |
  The login covered every path but `/readyz`. The kubelet sends no credentials, so its liveness probe got 401 from
  `/livez`. Any status from 400 up is a failure, and three in a row restart the container. Readiness kept passing,
  which is why the pods served between their restarts.
lab: 04-probes-that-lie
starter_fails: healthy_pods_spared
fixes:
  - files: [fixes/solution.yaml]
    why: "`/livez` tells a stranger nothing, so it can be open. The probe passes on a healthy pod, and still times out on a hung one."
  - files: [fixes/header.yaml]
    why: The probe can log in, with `httpHeaders`. But the credential is then in the manifest for all to read, and every pod restarts on the day that it expires.
  - files: [fixes/no-liveness.yaml]
    fails: restarted_within
    why: Removing the liveness probe ends the restarts, including the one that a hung pod needs.
  - files: [fixes/tcp.yaml]
    fails: restarted_within
    why: A `tcpSocket` probe needs no login. It also passes on a hung app, whose port is still open.
  - files: [fixes/all-public.yaml]
    fails: kept_private
    why: Opening every path mends the probe, and undoes the release.
  - files: [fixes/auth-off.yaml]
    fails: pinned
    why: Turning `AUTH` off is the rollback that was ruled out.
