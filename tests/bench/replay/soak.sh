#!/usr/bin/env bash
# Usage: soak.sh OFFSTAGE RUNS WORKFLOW. Each replay is judged by the file that the application wrote.
set -euo pipefail
offstage=$1 runs=$2 workflow=$3
HOME=$(mktemp -d)
export HOME OFFSTAGE_HOME=$HOME/offstage
unset DISPLAY WAYLAND_DISPLAY
cd "$HOME"
trap '"$offstage" shutdown --force; kill "$wiki"; rm -rf "$HOME"' EXIT

# DokuWiki as Debian installs it, with settings and pages of its own.
mkdir -p conf data/{attic,cache,index,locks,log,media,media_attic,media_meta,meta,pages,tmp}
echo "<?php define('DOKU_CONF', '$HOME/conf/');" >prepend.php
echo "<?php \$conf['savedir'] = '$HOME/data'; \$conf['updatecheck'] = 0;" >conf/local.php
echo "Nothing yet." >data/pages/notice.txt
php -d opcache.enable_cli=1 -d auto_prepend_file="$HOME/prepend.php" -S 127.0.0.1:0 -t /usr/share/dokuwiki 2>wiki.log &
wiki=$!
until address=$(grep -som1 'http://127.0.0.1:[0-9]*' wiki.log); do sleep 0.1; done

"$offstage" config set policy.preset autonomous
call() { "$offstage" call "$2" "$3" --session "$1" >call.log || { cat call.log && exit 1; }; }

call wiki open_urls "{\"urls\": [\"$address/doku.php?id=notice\"]}"
call wiki perform '{"action": "click", "role": "link", "name": "Edit this page [e]"}'
call wiki perform '{"action": "fill", "role": "textbox", "nth": 2, "text": "The first notice"}'
call wiki perform '{"action": "click", "role": "button", "name": "Save"}'

call editor open_app '{"app": "mousepad"}'
call editor perform '{"action": "fill", "role": "textbox", "text": "The first notice"}'
call editor perform '{"action": "click", "role": "menuitem", "name": "Save"}'
call editor wait '{"text": "Cancel", "seconds": 60}'
call editor perform '{"action": "fill", "role": "textbox", "name": "Name", "text": "notice.txt"}'
while "$offstage" call read_screen_ax '{"find": "Save"}' --session editor | grep -q ' disabled'; do sleep 0.1; done
call editor perform '{"action": "click", "role": "button", "name": "Save"}'

for session in wiki editor; do
  "$offstage" save "$session" "$session.json"
  "$offstage" stop "$session" >/dev/null
  jq '.steps |= .[:1] + [{tool: "perform", args: {action: "resize", text: "820x420"}}] + .[1:]' \
    "$session.json" >"$session-resized.json"
done

[[ $workflow == wiki* ]] && proof=data/pages/notice.txt || proof=notice.txt
passed=0
for ((run = 1; run <= runs; ++run)); do
  rm -f notice.txt
  notice="Notice $run of $workflow"
  if "$offstage" replay "$workflow.json" --set "text=$notice" >replay.log 2>&1 && [[ $(<"$proof") == "$notice" ]]; then
    passed=$((passed + 1))
  else
    cat replay.log
  fi
done
echo "$workflow: $passed of $runs"
((passed == runs))
