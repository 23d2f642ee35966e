lower-threshold:
  ask: The period goes from 1 s to 5 s, and the threshold from 3 to 2 to make up for it. What happens?
  options:
    - say: A fifth of the probes, and errors are noticed sooner, since it takes one failure fewer.
      why: The failures are now 5 s apart. The wait for the second one alone is longer than the whole of the old window.
    - say: A fifth of the probes, and errors are noticed in 5 to 10 s instead of 2 to 3.
      right: true
      why: The period sets the load, and multiplies into both ends of the window.
    - say: Fewer than a fifth of the probes, since the lower threshold saves some too.
      why: The threshold only counts failures. A healthy pod is probed once a period whatever it is.
handlers:
  ask: Two nodes each run nine pods, each probed once a second. One has HTTP, TCP and gRPC probes, and the other exec probes that test for a file. Which uses more CPU?
  options:
    - say: The one with network probes. A connection and a request are more work than looking for a file.
      why: Looking for the file is nothing. Getting a new process into the container to do it is the cost.
    - say: They are about level. It is nine probes a second either way.
      why: The count is the same, and the work for each is not. The kubelet makes a network probe itself, and needs the container runtime for an exec probe.
    - say: The one with exec probes. Most of the extra CPU is used outside the pods.
      right: true
      why: The runtime starts helper processes on the node, which then start the command in the container.
stagger:
  ask: Four replicas start together, with a period of 6 s. What does an initial delay of 3 s do to the moments at which they are probed?
  options:
    - say: It spreads them over 3 s, since each pod waits a random part of the delay.
      why: The delay is not random, and every replica has the same one.
    - say: They stay together, and all come 3 s later in the period.
      why: That would be so if the timer started when the delay ended. It has been running since the kubelet first saw the pod.
    - say: Nothing. They stay together, at the same place in the period.
      right: true
      why: The delay only skips the ticks that come too early.
    - say: Nothing, because the kubelet has already spread them at random.
      why: It does that only in the first period after its own start, so that it does not probe a whole node at once.
fleet:
  ask: The Deployment grows from 2 replicas to 200, each probed every 2 s. What does one pod notice?
  options:
    - say: Nothing. It still gets a probe every 2 s.
      right: true
      why: It has a timer of its own, in the kubelet of its own node. Only the total grows.
    - say: A hundred times as many probes.
      why: That is the total. Probes go straight to each pod's address, and not through the Service.
    - say: Fewer probes, since the kubelet has to take a hundred pods in turn.
      why: There is no queue. Each probe of each container runs independently of all the others.
