title: Never Ready, yet it answers
goal: |
  A new service went out an hour ago, and no caller has had an answer from it. Its pod is Running, has never
  restarted and has never been Ready. Its developers say that the app is fine: they ran `kubectl port-forward` to the
  pod, and `/readyz` gave them a 200.

  The check starts the service afresh, sends it traffic and then adds a second pod. You pass when both pods are Ready
  and no request has failed. The image, the command and the number of replicas are fixed. You may change or remove the
  app's settings that the manifest has, except `BOOT_SECONDS`, but add none.
starter: [service.yaml]
editable: [BIND, PORT]
onset:
  name: The launch
  ready: false
  traffic: [{rate: 20}]
  steps:
    - wait: readiness_decided
    - observe: 2
trials:
  - name: Start, then a second pod
    ready: false
    traffic: []
    env: {VERSION: v1}
    steps:
      - wait: readiness_decided
      - observe: 4  # twice what routing can need
      - send: {rate: 20}
      - observe: 1
      - scale: 2
      - wait: {until: {pods: 2}}
      - wait: readiness_decided
      - observe: 2
    passes_when:
      - ends_with: {pods: 2, version: v1}
      - no_failed_requests
hints:
  - "`kubectl describe pod` shows which address the kubelet dials, and what comes of it. Does any probe reach the app's log?"
  - A forwarded port arrives from inside the pod, on `localhost`. The kubelet and the callers come from outside, to the pod's IP address.
  - Read the `listening` line in the app's log, and find the setting that chose that address.
cause: |
  The app listened on 127.0.0.1, which only its own pod can reach. That is where `kubectl port-forward` connects, so the
  developers got their answer. The kubelet and the Service use the pod's IP address, where nothing listened. The probe
  was right all along: this pod could serve nobody.
lab: 04-probes-that-lie
starter_fails: ends_with
fixes:
  - files: [fixes/solution.yaml]
    why: On 0.0.0.0 the app listens on every address that the pod has.
  - files: [fixes/pod-address.yaml]
    why: The pod's own address, from `status.podIP`, serves the kubelet and the callers too. Now it is `port-forward` that is refused.
  - files: [fixes/probe-localhost.yaml]
    fails: ends_with
    why: "With `host: localhost` on the probe, the kubelet dials its own node, and not the pod."
  - files: [fixes/exec-probe.yaml]
    fails: no_failed_requests
    why: An `exec` probe runs inside the pod, so it passes. The pod turns Ready, and refuses every caller.
  - files: [fixes/no-probe.yaml]
    fails: no_failed_requests
    why: Without a probe the pod is Ready at once, and still refuses every caller.
