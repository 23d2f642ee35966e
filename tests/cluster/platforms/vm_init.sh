#!/bin/sh
# Process 1 of the virtual machine.
export PATH=/usr/sbin:/usr/bin HOME=/root
mount -t cgroup2 cgroup2 /sys/fs/cgroup
ip link set lo up
containerd > /var/log/containerd.log 2>&1 &
until [ -S /run/containerd/containerd.sock ]; do sleep 1; done
dockerd --iptables=false --ip6tables=false --bridge=none > /var/log/dockerd.log 2>&1 &
until [ -S /run/docker.sock ] && docker ps > /dev/null; do sleep 1; done
sh /command
echo "exit status $?"
echo o > /proc/sysrq-trigger
sleep 60
