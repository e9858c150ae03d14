"""Plans each stop of the Circus Pomposo's grand tour."""

from diary import bookings_in
from office import poster, wages
from yard import load


class Tour:
    def __init__(self, diary, store, wagon_sizes):
        self.diary = diary
        self.store = store
        self.wagon_sizes = wagon_sizes

    def packing_list(self, town):
        """The crates for the tent, which goes everywhere, then those of this town's acts."""
        # BUG 4: packing for a town changes the store
        # hint: -10 xp Print store.crates before and after packing_list().
        # hint: -20 xp crates_for() hands out the store's own list, so whatever is added for one
        # town stays there for the next.
        # hint: -30 xp Copy the tent's list before extending it, here or in crates_for().
        crates = self.store.crates_for("tent")
        for booking in bookings_in(self.diary, town):
            crates.extend(self.store.crates_for(booking.act))
        return crates

    def plan(self, town, purse):
        """Everything that the crew needs to know about one stop."""
        wagons, by_mule = load(self.packing_list(town), self.wagon_sizes)
        return {
            "poster": poster(town, bookings_in(self.diary, town)),
            "wages": wages(purse, bookings_in(self.diary, town)),
            "wagons": wagons,
            "by mule": by_mule,
        }
