"""The packer's walk round the shed, and the label for the parcel."""

PRINT_ATTEMPTS = 3


def place_on_walk(bin):
    """The packer goes up aisle A, down aisle B, up aisle C, and so on."""
    aisle, number = ord(bin[0]) - ord("A"), int(bin[1:])
    return aisle, -number if aisle % 2 else number


def walk(lines):
    """The packer's stops, in order, each as (bin, packets to take)."""
    stops = {}
    for line in lines:
        stops[line.product.bin] = stops.get(line.product.bin, 0) + line.packets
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
