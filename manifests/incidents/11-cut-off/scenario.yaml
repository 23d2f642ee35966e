title: Reports fail whenever a pod stops
goal: |
  This service builds reports. Each takes 5 s, and is then stored in the database. Whenever a pod stops, for any reason,
  some of the reports that it was working on come back as 502. The app drains properly, nothing is killed, and the
  grace period is three times as long as a report. It has just happened again.

  The check deletes a pod under traffic. You pass when no request fails, the app keeps its port open for 1.5 s after the
  deletion, and every container ends with exit code 0. A report has to take its 5 s and be stored the way it is now. You
  may change `STOP` and `DRAIN_SECONDS`. The other settings, the app's image, command and readiness probe, and the
  number of replicas are fixed. Every container must stay in the pod.
starter: [service.yaml]
editable: [containers, STOP, DRAIN_SECONDS]
pinned: [container.readinessProbe]
trials:
  - name: A pod is deleted
    traffic: [{rate: 30, timeout: 7}]
    steps:
      - observe: 2  # so that the pod has reports under way
      - settle
      - delete_pod: {pod: 0}
      - wait: rolled_out
    passes_when:
      - no_failed_requests
      - kept_listening: 1.5
      - exited_with: 0
      - answers_took: {client: fresh, seconds: 5}
hints:
  - The app answers 502 when its call to `BACKEND` fails. Who is at that address?
  - Delete a pod with `--wait=false`, and run `kubectl logs -f POD --all-containers --prefix`. Compare the times of the two `exit` lines.
  - Ordinary containers are stopped side by side, in no order. One under `initContainers` with `restartPolicy` set to `Always` is stopped only when they have exited.
cause: |
  The app reaches the database through the proxy in its own pod. Both containers had the same hook, so both got SIGTERM
  at the same moment. The app began to finish its reports, and the proxy exited at once. Every report that was still
  being built had nowhere to be stored.
lab: 12-keep-alive
starter_fails: no_failed_requests
fixes:
  - files: [fixes/solution.yaml]
    why: As a native sidecar, the proxy gets its SIGTERM only when the app has exited. It needs no hook of its own.
  - files: [fixes/proxy-waits.yaml]
    why: A hook of 8 s on the proxy outlasts the last report. It is a guess, to be made again whenever reports get slower.
  - files: [fixes/longer-grace.yaml]
    fails: no_failed_requests
    why: A longer grace period puts off SIGKILL, which never came. The proxy leaves of its own accord, as early as before.
  - files: [fixes/proxy-drains.yaml]
    fails: no_failed_requests
    why: With `STOP=drain`, the proxy finishes the calls that it has. The reports that are still being built have not made theirs yet.
  - files: [fixes/other-port.yaml]
    fails: answers_took
    why: Pointing the Service at the proxy's port ends the errors, since nobody builds a report any more.
  - files: [fixes/no-proxy.yaml]
    fails: pinned
    why: Without the proxy and `BACKEND` nothing fails, and nothing is stored.
