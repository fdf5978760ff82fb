"""simple.mjs as a program that reads JSON lines."""

import json
import sys

for line in sys.stdin:
    turn = json.loads(line)
    if turn["decide"] == "keep":
        print(json.dumps({"keep": [face for face in turn["dice"] if face >= 5]}), flush=True)
    else:
        print(json.dumps({"hole": max(turn["open"], key=turn["scores"].get)}), flush=True)
