"""What is done with each line from a dock. The server is started afresh each morning."""

import logging

from bikes.inbox import Inbox
from bikes.messages import Garbled, Status, parse
from bikes.rides import Rides

log = logging.getLogger("bikes")

LOW_VOLTS = 11.5


class Server:
    def __init__(self):
        self._inbox = Inbox()
        self._rides = Rides()

    @property
    def bills(self):
        """The bills so far, in a list that the caller may keep or change."""
        return list(self._rides.bills)

    def handle(self, line):
        """The answer for the dock: "ack", or "again". Warns of a battery below 11.5 volts."""
        log.debug("recv %s", line)
        try:
            message = parse(line)
        except Garbled:
            log.error("garbled")
            return "again"
        if isinstance(message, Status):
            if message.volts < LOW_VOLTS:
                log.warning("low battery dock=%s", message.dock)
        elif not self._inbox.admit(message):
            log.debug("repeat")
        elif message.kind == "take":
            self._rides.start(message)
        else:
            self._rides.end(message)
        return "ack"

    def summary(self):
        bills = self.bills
        takings = sum(bill.pence for bill in bills)
        return {"rides": len(bills), "pence": takings, "repeats": self._inbox.repeats}
