"""The packer's walk round the shed, and the label for the parcel."""

PRINT_ATTEMPTS = 3


def place_on_walk(bin):
    """The packer goes up aisle A, down aisle B, up aisle C, and so on."""
    aisle, number = ord(bin[0]) - ord("A"), int(bin[1:])
    return aisle, -number if aisle % 2 else number


def walk(lines):
    """The packer's stops, in order, each as (bin, packets to take)."""
    # BUG 1: two products in one bin overwrite each other on the packer's walk
    # hint: -10 xp Search the log for Marigold, and then for each of her order ids. Set the "item"
    # lines beside the "pick" lines. Give your test a catalogue with the same codes and bins.
    # hint: -20 xp In the short order, two different codes have the same bin. The basket and the
    # bill are right, so look at what walk() in packing.py makes of those two lines.
    # hint: -35 xp The dictionary keeps only the last line for each bin. Add up the packets of all
    # the lines that share a bin.
    stops = {line.product.bin: line.packets for line in lines}
    return [(bin, stops[bin]) for bin in sorted(stops, key=place_on_walk)]


def print_label(printer, customer, log):
    """Whether the label came out. The printer is old, and often needs asking again.

    It is asked up to three times, but only while it times out. Any other error is raised.
    """
    for attempt in range(1, PRINT_ATTEMPTS + 1):
        try:
            printer(customer)
        except TimeoutError:
            log.warning("printer timed out attempt=%d", attempt)
        else:
            return True
    return False
