title: Zero loss with a pooled client and slow requests
goal: |
  This server exits as soon as it gets SIGTERM. Give it a proper shutdown in `server.py`. That is enough to pass. The
  check releases a new version under two clients: a pooled one, and one that asks for `/slow`, which takes 5 s. You pass
  when every pod has been replaced, no request has failed, and the old containers have ended with exit code 0. `/slow`
  has to stay slow, and keep-alive has to stay on in a pod that is not stopping. The image, the command and the number
  of replicas are fixed.
starter: [server.py, exercise.yaml]
trials:
  - name: Your release
    traffic:
      - {connections: pooled}
      - {name: slow, path: /slow, rate: 12, timeout: 6}
    steps:
      - settle
      - release: {env: {VERSION: v2}}
    passes_when:
      - no_failed_requests
      - exited_with: 0
      - replaced_every_pod
      - kept_alive: pooled
      - answers_took: {client: slow, seconds: 5}
hints:
  - |
    The two clients fail for different reasons. One needs the process to live longer. The other would go on using its
    connections however long the process lived.
  - |
    `shut_down` has to wait, and `connections` tells it for how long. The pooled connections will close only when an
    answer asks for that, so `do_GET` has to know that the server is `stopping`.
  - |
    In `do_GET`, before `end_headers`, send `Connection: close` if `stopping.is_set()`. In `shut_down`, call
    `server.stop_listening()`, then sleep in short steps until `connections` is empty or 7 s have passed.
starter_fails: no_failed_requests
fixes:
  - files: [fixes/solution.py]
    why: |
      Each connection closes after its next answer, so an empty `connections` means that no request is in flight and none
      can come. The deadline is for a client that keeps a connection and never uses it. It ends before the grace period
      does: 3 s of hook and 7 s of drain, out of 12.
  - files: [fixes/fixed_wait.py]
    why: The same header with a plain `time.sleep(6)` works too, and takes that long even when nothing is left to wait for.
  - files: [fixes/no_header.py]
    fails: no_failed_requests
    why: Waiting without the header saves the slow requests. The pool keeps its connections until the deadline, and then loses them.
  - files: [fixes/short_wait.py]
    fails: no_failed_requests
    why: The header with a wait of half a second sees the pooled client off, and cuts the slow requests short.
