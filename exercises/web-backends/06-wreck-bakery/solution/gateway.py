"""Stands in front of a handler, and makes it safe to send a request again."""

import json
from collections import namedtuple

from messages import Response

Record = namedtuple("Record", "fingerprint response")


def fingerprint(body):
    """Text that is the same for two bodies that say the same thing."""
    return json.dumps(body, sort_keys=True)


class Gateway:
    def __init__(self, handler):
        self.handler = handler
        self.records = {}

    def handle(self, request):
        """Pass on a new request. Answer a repeated one from the records."""
        if not request.key:
            return Response(400, {"error": "an idempotency key is required"})

        label = (request.customer, request.key)
        record = self.records.get(label)
        if record:
            if record.fingerprint != fingerprint(request.body):
                return Response(422, {"error": "this key was used for a different order"})
            return record.response

        response = self.handler(request)
        if response.status < 500:
            self.records[label] = Record(fingerprint(request.body), response)
        return response
