kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
networking:
  apiServerAddress: 127.0.0.1
nodes:
  - role: control-plane
  - role: worker
  - role: worker
# The cluster is disposable and has one control plane, so it need not wait for the disk, and a busy
# machine should not cost a controller its lease. No timer or default that a lab teaches is changed.
kubeadmConfigPatches:
  - |
    kind: ClusterConfiguration
    etcd:
      local:
        extraArgs:
          unsafe-no-fsync: "true"
    apiServer:
      extraArgs:
        enable-priority-and-fairness: "false"
    controllerManager:
      extraArgs:
        leader-elect: "false"
    scheduler:
      extraArgs:
        leader-elect: "false"
