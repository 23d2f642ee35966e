# A static pod, so that a drain neither evicts it nor mentions it.
apiVersion: v1
kind: Pod
metadata:
  name: log-reader
  namespace: kube-system
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: log-reader
      image: localhost/demo-app:1
      command: [python3, -m, logs]
      env:
        - {name: VERSION, value: "$version"}
      # Only root may read the log files.
      securityContext:
        runAsUser: 0
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      resources:
        requests: {cpu: 100m}
      volumeMounts:
        - {name: logs, mountPath: /var/log/pods, readOnly: true}
  volumes:
    - name: logs
      hostPath: {path: /var/log/pods}
