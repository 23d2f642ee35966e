title: Fit hook and drain into the grace period
goal: |
  Every request to this service takes 5 s. The app drains properly, the manifest has a hook, and releases still lose
  requests. The check deploys your manifest and releases a new version under traffic. You pass when every pod has been
  replaced, no request has failed, the app was never killed, and each old pod kept its port open for at least 1.5 s
  after its deletion, so that luck had no part in it. The app's settings, its image, its command and the number of
  replicas are fixed.
trials:
  - name: Your release
    traffic: [{rate: 30, timeout: 6}]
    steps:
      - settle
      - release: {env: {VERSION: v2}}
    passes_when:
      - no_failed_requests
      - kept_listening: 1.5
      - exited_with: 0
      - replaced_every_pod
hints:
  - |
    Look at an old pod's lane. How long after its deletion does SIGTERM come, and how long should it? Then look at its
    exit code.
  - |
    This image has no `sleep` program. And a request that arrives 1 s after the deletion is answered 6 s after it, if
    SIGKILL has not come by then.
  - |
    Use `sleep: {seconds: 3}` in place of `exec`, and raise `terminationGracePeriodSeconds` to 10.
starter_fails: no_failed_requests
fixes:
  - files: [fixes/solution.yaml]
    why: |
      The `sleep` action needs nothing from the image, and keeps the port open until routing has let go. The grace period
      holds 3 s of hook, a whole 5 s request and a margin.
  - files: [fixes/python-hook.yaml]
    why: An `exec` hook works if it runs a program that the image has, such as Python. The default grace period is ample.
  - files: [fixes/hook-only.yaml]
    fails: no_failed_requests
    why: Mending only the hook stops the refusals, but SIGKILL still cuts off the requests that came last.
  - files: [fixes/grace-only.yaml]
    fails: kept_listening
    why: A longer grace period alone lets the drain finish, but the hook still fails and the port closes at once.
