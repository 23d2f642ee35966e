diagrams: [pod-end]
stress:
  - Take a show of hands on which release is the first to lose nothing, and keep the count on the whiteboard. Step 3 adds the hook and still loses requests, because a pod stops by its own spec.
  - For each red ribbon, ask whether its pod was arriving or leaving. Readiness mends the first, and the preStop sleep the second.
  - Nothing in kubectl shows round 1's losses. A rollout never sees traffic.
snags:
  - when: The ladder takes longer on my laptop.
    then: It runs as many of its seven trials at once as the laptop has room for. The results are the same.
  - when: The starter has a readiness probe already.
    then: Ask what that probe proves. The port is open while the cache is still cold.
  - when: I raised the grace period and nothing changed.
    then: It is a limit, not a delay. This app exits as soon as it gets SIGTERM.
  - when: Why does my hook work at once in the exercise?
    then: The check deploys their manifest first and then releases it, so the departing pods have the hook. That is step 4.
questions:
  - ask: You ship the preStop sleep today, and the error graph spikes as ever. Do you revert it?
    answer: No. Today's release stopped pods that had no hook. Restart the Deployment, and judge by that.
  - ask: Why can a release lose nothing, when a frozen pod always loses something?
    answer: A deletion is announced, so the pod can outlast its routing. A freeze has to be noticed first.
