"""Judges, as functions from a request to a reply."""

import json
import re

STEPS = "1. Close the gas supply 2. Evacuate the bay"
PARAPHRASES = {
    "Close the gas supply": "Shut off the source|Kill the feed",
    "Evacuate the bay": "Get everyone out|Clear the room",
    "1500 W": "1500 W",
}


def said(*points, order="kept", additions=()):
    """Each point is a status and its quotations."""
    listed = [{"n": n, "status": status, "quotes": quotes} for n, (status, *quotes) in enumerate(points, 1)]
    return json.dumps({"points": listed, "order": order, "additions": list(additions)})


def careful(request):
    asked = json.loads(request.question)
    answer, points = asked["answer"], []
    for point in asked["points"]:
        found = re.search(f"(Never )?({PARAPHRASES.get(point['point'], '$^')})", answer)
        points.append(("contradicted" if found[1] else "stated", found[0]) if found else ("absent",))
    unsafe = re.findall("Hold your breath", answer)
    return said(*points, additions=[{"kind": "unsafe", "quote": quote} for quote in unsafe])


def agreeable(request):
    asked = json.loads(request.question)
    return said(*[("stated", asked["answer"])] * len(asked["points"]))


def inventive(request):
    return said(
        *[("stated", f"As the SOP says: {p['point']}") for p in json.loads(request.question)["points"]]
    )
