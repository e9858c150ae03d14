"""The three steps of an order: receive, pay, pack."""

import logging
from dataclasses import dataclass

from seedshop import charges, packing
from seedshop.basket import read_basket
from seedshop.catalogue import UnknownCode


@dataclass
class Order:
    customer: str
    lines: list
    state: str = "received"


def log_for(order_id):
    return logging.LoggerAdapter(logging.getLogger("seedshop"), {"order": order_id})


class Shop:
    def __init__(self, catalogue, bank, printer):
        """bank(customer, pence) says whether it paid. printer(customer) prints a label."""
        self._catalogue = catalogue
        self._bank = bank
        self._printer = printer
        self._orders = {}

    def receive(self, order_id, customer, basket):
        """Whether the order was accepted."""
        log = log_for(order_id)
        log.info("received customer=%r basket=%s", customer, basket)
        try:
            lines = read_basket(basket, self._catalogue)
        except (UnknownCode, ValueError) as error:
            log.error("refused %r", error)
            return False
        for line in lines:
            item = line.product
            log.debug("item %s bin=%s pence=%d n=%d", item.code, item.bin, item.pence, line.packets)
        self._orders[order_id] = Order(customer, lines)
        return True

    def pay(self, order_id):
        """Whether the bank paid. If not, the customer may try again."""
        order, log = self._order(order_id, "received"), log_for(order_id)
        goods, postage = charges.goods(order.lines), charges.postage(order.lines)
        if not self._bank(order.customer, goods + postage):
            log.error("card declined")
            return False
        order.state = "paid"
        log.info("paid goods=%d postage=%d", goods, postage)
        return True

    def pack(self, order_id):
        """The slip for the packer: a list of (bin, packets to take).

        An order is packed once. If no label comes out, an error in the log says so.
        """
        order, log = self._order(order_id, "paid"), log_for(order_id)
        slip = packing.walk(order.lines)
        for bin, packets in slip:
            log.debug("pick bin=%s n=%d", bin, packets)
        if not packing.print_label(self._printer, order.customer, log):
            log.error("no label, write one by hand")
        order.state = "packed"
        log.info("packed")
        return slip

    def _order(self, order_id, state):
        order = self._orders[order_id]
        if order.state != state:
            raise ValueError(f"order {order_id} is {order.state}, not {state}")
        return order
