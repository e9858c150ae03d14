"""Plans the day at Whorl's snail post. All weights are in grams."""


def pack(parcels, limit):
    """Put parcels into sacks in the order given, filling each as far as the limit allows.

    A sack is a list of weights. No single parcel is over the limit.
    """
    sacks = []
    sack = []
    load = 0
    for grams in parcels:
        if load + grams <= limit:
            sack.append(grams)
            load += grams
        else:
            sacks.append(sack)
            sack = [grams]
            load = grams
    if sack:
        sacks.append(sack)
    return sacks


def postage(grams, express):
    """1 coin up to 20 grams, 3 coins up to 100 grams, and 6 above that. Express is double."""
    if grams <= 20:
        price = 1
    elif grams <= 100:
        price = 3
    else:
        price = 6
    if express:
        price *= 2
    return price


def best_run(days):
    """The most days in a row that were "on time". Any other day is "late"."""
    best = 0
    run = 0
    for day in days:
        if day == "on time":
            run += 1
        else:
            best = max(best, run)
            run = 0
    return max(best, run)
