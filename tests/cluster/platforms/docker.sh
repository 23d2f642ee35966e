. "$(dirname "$0")/common.sh"
usermod --append --groups docker learner
cat > /etc/docker/daemon.json <<END
{"group": "docker", "features": {"containerd-snapshotter": true}, "registry-mirrors": ["http://$REGISTRY"]}
END
dockerd > /var/log/dockerd.log 2>&1 &
timeout 60 sh -c 'until docker info >/dev/null 2>&1; do sleep 0.2; done' || { tail /var/log/dockerd.log; false; }

# The Python image has two platforms, as the real one has. Both hold this machine's programs.
docker load --input /given/base.tar
docker load --input /given/node.tar
docker export --output /tmp/python.tar "$(docker create "$BASE" sh)"
for processor in amd64 arm64; do
  docker import --platform "linux/$processor" --change "ENV PATH=$PATH" /tmp/python.tar "$REGISTRY/library/python:$processor"
  docker push --quiet "$REGISTRY/library/python:$processor"
done
docker buildx imagetools create --tag "$REGISTRY"/library/python:{3.15-slim,amd64} "$REGISTRY/library/python:arm64"
docker tag "$NODE" "$REGISTRY/kindest/node:stand-in"
docker push --quiet "$REGISTRY/kindest/node:stand-in"
digest=$(docker buildx imagetools inspect "$REGISTRY/kindest/node:stand-in" | awk '/^Digest/ {print $2}')
docker system prune --all --force >/dev/null
test -z "$(docker images --quiet)"

cd /home/learner
learner cp -r /given/course dropless
learner mkdir -p .cache/dropless
learner cp -r /given/tools .cache/dropless
cd dropless
# The stock node image cannot be had here. Its stand-in has another digest, and needs the packaged config.
cat >> src/dropless/cluster/choice.py <<END

_Stock = Source

def Source(chosen):
    class StandIn(packaged.PackagedSource):
        fetch = _Stock.fetch

    return StandIn(chosen, "docker.io/kindest/node@$digest", _Stock.base_image)
END

learner make start PYTHON="$BASE_PYTHON" > start.log 2>&1 &
timeout 300 sh -c 'until grep -q "^Open http" start.log; do sleep 0.2; done' || { cat start.log; false; }
learner cp manifests/07-*/fixes/solution.yaml workspace/manifests/07-*/exercise.yaml
learner .venv/bin/dropless check 07 || { cat start.log; false; }
cat start.log
learner .venv/bin/python "$(dirname "$0")/docker.py" "$REGISTRY"
learner .venv/bin/dropless doctor --report
learner .venv/bin/dropless down
