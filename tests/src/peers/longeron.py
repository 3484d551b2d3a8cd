"""Times Longeron's evaluations of a model that it has loaded, and prints the time and how they came out."""

import json
import sys
import time

import longeron
from longeron.analysis import verify
from longeron.analysis.trades import TradeStudy

path, subject = sys.argv[1:3]
model = longeron.load(path, cache=True)
if subject.endswith("QuadCopter"):
    interpreter = longeron.Interpreter(model)
    started = time.perf_counter()
    loads = ({"payloadMass": step / 1000} for step in range(5000))
    passed = [verify.verdict(interpreter, subject, ("Drone::FlightEnvelope",), load).ok for load in loads]
else:
    study = TradeStudy(model, subject)
    started = time.perf_counter()
    passed = [mix.verified for mix in study.all_architectures()]
seconds = time.perf_counter() - started
print(json.dumps({"seconds": seconds, "reply": f"{sum(passed)} of {len(passed)} pass"}))
