# A registry on this namespace's loopback, which stands for Docker Hub, and a way to be a normal user.
REGISTRY=127.0.0.1:5000
cat > /etc/registry.yml <<END
version: 0.1
log: {level: error, accesslog: {disabled: true}}
storage: {filesystem: {rootdirectory: /home/registry}}
http: {addr: "$REGISTRY"}
END
OTEL_TRACES_EXPORTER=none docker-registry serve /etc/registry.yml &
install -d -o learner -m 700 /run/user/1000

learner() {
  setpriv --reuid=learner --regid=learner --init-groups env HOME=/home/learner USER=learner \
    XDG_RUNTIME_DIR=/run/user/1000 PIP_NO_INDEX=1 PIP_FIND_LINKS=/given/wheels "$@"
}
