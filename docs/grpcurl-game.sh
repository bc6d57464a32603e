#!/usr/bin/env bash
# Builds a game in a running studio and plays it, by grpcurl alone: a hero walks right and collects a coin.
# It writes the last frame to frame.png.
set -euo pipefail

call() { grpcurl -plaintext -emit-defaults -d "$3" "$1" "pinwheel.v1.$2"; }
projects() { call "${PINWHEEL_PROJECTS:-localhost:50051}" "ProjectService/$1" "$2"; }
sessions() { call "${PINWHEEL_SESSIONS:-localhost:50054}" "SessionService/$1" "$2"; }
# The value of a key in grpcurl's answer, which has one to a line.
field() { sed -n "s|^ *\"$1\": \"\{0,1\}\([^\",]*\).*|\1|p"; }

project=$(projects Create '{"name": "Coin"}' | field id)
projects ApplyEdits '{"id": "'"$project"'", "baseRevision": 1, "edits": [
  {"op": "addAsset", "id": "level", "type": "scene", "name": "Level"},
  {"op": "set", "key": "startScene", "value": "level"},
  {"op": "addAsset", "id": "lens", "type": "camera", "name": "Lens"},
  {"op": "addAsset", "id": "box", "type": "sprite", "name": "Box"},
  {"op": "addAsset", "id": "sensor", "type": "collider", "name": "Sensor", "properties": {"isTrigger": true}},
  {"op": "addAsset", "id": "game", "type": "variables", "name": "Game"},
  {"op": "declare", "id": "game", "variables": [{"name": "score", "kind": "number"}]},

  {"op": "addAsset", "id": "walk", "type": "behavior", "name": "Walk"},
  {"op": "addNode", "graph": "walk", "id": "tick", "type": "on_update"},
  {"op": "addNode", "graph": "walk", "id": "keys", "type": "axis_input", "y": 144},
  {"op": "addNode", "graph": "walk", "id": "go", "type": "move", "x": 312, "values": {"scale": 2}},
  {"op": "connect", "from": {"node": "tick", "port": "out"}, "to": {"node": "go", "port": "in"}},
  {"op": "connect", "from": {"node": "keys", "port": "x"}, "to": {"node": "go", "port": "dx"}},

  {"op": "addAsset", "id": "collect", "type": "behavior", "name": "Collect"},
  {"op": "addNode", "graph": "collect", "id": "touch", "type": "on_collision_enter"},
  {"op": "addNode", "graph": "collect", "id": "count", "type": "variables", "x": 312,
   "values": {"variables": "game", "picks": ["score"], "sets": ["score"], "$score": 1}},
  {"op": "addNode", "graph": "collect", "id": "vanish", "type": "destroy", "x": 624},
  {"op": "connect", "from": {"node": "touch", "port": "out"}, "to": {"node": "count", "port": "in"}},
  {"op": "connect", "from": {"node": "count", "port": "out"}, "to": {"node": "vanish", "port": "in"}},

  {"op": "addObject", "holder": "level", "id": "eye", "assetId": "lens"},
  {"op": "addObject", "holder": "level", "id": "hero", "assetId": "box", "name": "Hero",
   "position": {"x": -200}, "overrides": {"color": "#ff8000"}},
  {"op": "addObject", "holder": "level", "id": "hands", "assetId": "sensor", "parentId": "hero"},
  {"op": "addObject", "holder": "level", "id": "legs", "assetId": "walk", "parentId": "hero"},
  {"op": "addObject", "holder": "level", "id": "coin", "assetId": "box", "name": "Coin", "overrides": {"scale": 0.4}},
  {"op": "addObject", "holder": "level", "id": "rim", "assetId": "sensor", "parentId": "coin"},
  {"op": "addObject", "holder": "level", "id": "worth", "assetId": "collect", "parentId": "coin"}
]}' >/dev/null

run='"id": "'$(sessions Create '{"projectId": "'"$project"'", "clock": "CLOCK_MANUAL"}' | field id)'"'
score() { sessions Get '{'"$run"', "pointers": ["/Game/score"]}' | field /Game/score; }

sessions Input '{'"$run"', "input": {"key": "Right", "value": 1}}' >/dev/null
echo "Score at tick $(sessions Step '{'"$run"', "ticks": 120}' | field tick): $(score)"
sessions Capture "{$run}" | field png | base64 --decode >frame.png
echo "Score at tick $(sessions Seek '{'"$run"', "tick": 10}' | field tick): $(score)"
sessions Stop "{$run}" >/dev/null
