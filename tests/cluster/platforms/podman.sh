. "$(dirname "$0")/common.sh"
rm /usr/bin/docker
cat > /etc/containers/registries.conf <<END
[[registry]]
location = "docker.io"
mirror = [{location = "$REGISTRY", insecure = true}]
END
cat > /etc/containers/containers.conf <<END
[containers]
netns = "host"
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
END
cd /home/learner
learner podman load --input /given/base.tar
learner podman push --tls-verify=false "$BASE" "$REGISTRY/library/python:3.15-slim"
learner podman push --tls-verify=false --digestfile digest "$BASE" "$REGISTRY/kindest/node:stand-in"
learner podman rmi --all --force
learner "$PYTHON" "$(dirname "$0")/podman.py" "$(cat digest)"
