apiVersion: v1
kind: Namespace
metadata: {name: $namespace}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Service
metadata: {name: peers}
spec:
  selector: {app: peer}
  publishNotReadyAddresses: true
  ports: [{port: 8080}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: peer}
spec:
  selector:
    matchLabels: {app: peer}
  template:
    metadata:
      labels: {app: peer}
    spec:
      terminationGracePeriodSeconds: 1
      tolerations: [{operator: Exists}]
      dnsConfig:
        options: [{name: timeout, value: "1"}]
      containers:
        - name: peer
          image: localhost/demo-app:1
          command: [python3, -m, peer, "$nodes"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
          readinessProbe:
            tcpSocket: {port: 8081}
            periodSeconds: 1
---
apiVersion: v1
kind: Pod
metadata: {name: restart}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: restart
      image: localhost/demo-app:1
      command: [sh, -c, "trap exit TERM; sleep 600 & wait"]
      livenessProbe: # nothing listens there
        tcpSocket: {port: 8080}
        periodSeconds: 1
        failureThreshold: 1
