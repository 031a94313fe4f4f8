#!/usr/bin/env bash
# Runs a command in namespaces of its own, where it can make networks and leaves no process behind. An X server
# in another network takes display :0 for free, so the folder of the displays' sockets is hidden too.
set -euo pipefail

[[ -d /tmp/.X11-unix ]] || mkdir --mode 1777 /tmp/.X11-unix
export PATH=$PATH:/usr/sbin
exec unshare --user --map-root-user --net --pid --kill-child --mount-proc \
  bash -c 'mount -t tmpfs none /tmp/.X11-unix && "$@"; exit' bash "$@"
