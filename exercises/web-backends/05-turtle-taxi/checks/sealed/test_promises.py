import limiter as module
from limiter import Limiter

ADDRESSES = ["[2001:db8::{:x}]", "[2001:db8:{:x}::1]", "[::{:x}]", "[2001:db8:1:2:3:4:5:{:x}]"]


def some_peer(rng):
    return f"198.51.100.{rng.randint(1, 254)}:{rng.randint(1024, 65535)}"


def clock_at(start):
    def clock():
        return clock.now

    clock.now = start
    return clock


def served(limiter, peer, requests):
    return sum(limiter.request(peer)[0] == 200 for _ in range(requests))


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_client_is_the_whole_address_whatever_the_port(rng):
    if not hasattr(module, "client_of"):
        return
    for digits, pattern in enumerate(ADDRESSES, 1):
        one, other = (pattern.format(number) for number in rng.sample(range(16, 65536), 2))
        port, new_port = rng.randint(10000, 65535), rng.randrange(10 ** (digits - 1), 10**digits)
        client = module.client_of(f"{one}:{port}")
        is_the_same = module.client_of(f"{one}:{new_port}") == client
        assert is_the_same, f"{one} is one client, whatever the port."
        is_another = module.client_of(f"{other}:{port}") != client
        assert is_another, f"{one} and {other} are different clients, yet got the same answer."


def test_each_address_has_one_allowance_of_its_own(rng):
    for digits, pattern in enumerate(ADDRESSES, 1):
        one, other = (pattern.format(number) for number in rng.sample(range(16, 65536), 2))
        port, new_port = rng.randint(10000, 65535), rng.randrange(10 ** (digits - 1), 10**digits)
        limiter = Limiter(1, rng.randint(20, 300), clock_at(rng.randint(1, 9999)))
        peers = [f"{one}:{port}", f"{one}:{new_port}", f"{other}:{port}"]
        statuses = [limiter.request(peer)[0] for peer in peers]
        assert statuses == [200, 429, 200], (
            "Each address has one token, and no time passed. These are the statuses."
        )


def test_retry_after_is_the_first_whole_second_with_a_token(rng):
    for early in (0.875, 0.75, 0.5, 0.25, 0, 1 - 2**-10, 2**-10):
        seconds, peer = rng.randint(4, 300), some_peer(rng)
        limiter = Limiter(1, seconds - early, clock_at(rng.randint(1, 9999)))
        limiter.request(peer)
        assert limiter.request(peer) == (429, {"Retry-After": str(seconds)}), (
            "No time passed between the two requests."
        )


def test_tokens_come_on_time_however_often_a_client_asks(rng):
    for capacity, rounds in [(2, 1), (rng.randint(11, 15), 6)]:
        interval, peer, clock = rng.randint(20, 300), some_peer(rng), clock_at(0)
        limiter = Limiter(capacity, interval, clock)
        served(limiter, peer, capacity)
        late = rng.randint(1, interval - 1)
        times = [rng.randint(1, interval - 1), interval + late, 2 * interval - 1, 2 * interval]
        times = [time + 2 * interval * each for each in range(rounds) for time in times]
        statuses, expected = [], [429, 200, 429, 200] * rounds
        for clock.now in times:
            statuses.append(limiter.request(peer)[0])
        assert statuses == expected, (
            f"A token comes every {interval} seconds. The bucket was emptied at second 0, "
            f"and these are the statuses at seconds {times}."
        )


def test_no_client_gains_a_ride_from_a_sweep(rng):
    for capacity in (2, rng.randint(4, 6), rng.randint(21, 25)):
        interval, peer, clock = rng.randint(20, 300), some_peer(rng), clock_at(0)
        limiter = Limiter(capacity, interval, clock)
        rides = rng.randint(max(2, capacity - 1), capacity)
        served(limiter, peer, rides)
        earned = rides - 1
        clock.now = earned * interval + rng.randrange(interval)
        limiter.sweep()
        assert served(limiter, peer, capacity) == capacity - 1, (
            f"The client took {rides} of {capacity} tokens at second 0, and one comes every "
            f"{interval} seconds. After a sweep at second {clock.now}, they asked for {capacity} "
            "rides. This is how many they got."
        )
