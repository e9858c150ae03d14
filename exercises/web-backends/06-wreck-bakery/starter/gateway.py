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

        # BUG 2: customers share each other's keys
        # hint: -10 xp When two customers order, what does the gateway look for in its records
        # each time?
        # hint: -20 xp A key is only unique for one customer. Filed under the key alone, one
        # customer's order passes for a repeat of another's.
        # hint: -30 xp File each record under (request.customer, request.key).
        label = request.key
        record = self.records.get(label)
        if record:
            if record.fingerprint != fingerprint(request.body):
                return Response(422, {"error": "this key was used for a different order"})
            return record.response

        response = self.handler(request)
        # BUG 3: a passing failure is replayed for ever
        # hint: -10 xp Once the bank is back, does the repeated request reach the bakery at all?
        # hint: -20 xp The gateway records every response. A server error means that nothing was
        # done, so replaying it denies the order its second chance.
        # hint: -30 xp Record the response only if response.status < 500.
        self.records[label] = Record(fingerprint(request.body), response)
        return response
