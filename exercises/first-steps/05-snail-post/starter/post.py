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
            # BUG 1: a new sack's first parcel weighs nothing
            # hint: -5 xp Trace pack(). After each turn, add up sack and compare it with load.
            # hint: -10 xp load should be the weight of sack. A new sack does not start empty:
            # it already holds the parcel that did not fit.
            # hint: -18 xp When a new sack is started, set load to grams.
            load = 0
    if sack:
        sacks.append(sack)
    return sacks


def postage(grams, express):
    """1 coin up to 20 grams, 3 coins up to 100 grams, and 6 above that. Express is double."""
    if grams <= 20:
        price = 1
    # BUG 2: the middle price overwrites the lowest
    # hint: -5 xp Trace postage() for a feather. How many times is price set?
    # hint: -10 xp Anything up to 20 grams is also under 100, and a second "if" is asked
    # whatever the answer to the first.
    # hint: -18 xp Change the second if to elif.
    if grams <= 100:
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
    # BUG 3: a run at the very end is not counted
    # hint: -5 xp Trace best_run(). What are run and best when the loop ends?
    # hint: -10 xp best changes only on a late day. No late day comes after the last run.
    # hint: -18 xp Count the last run too: return max(best, run).
    return best
