import pytest


@pytest.mark.parametrize(
    ("one", "other"),
    [("[2001:db8::7]:50112", "[2001:db8::8]:50112"), ("192.0.2.7:50112", "192.0.2.8:50112")],
)
def test_neighbours_have_their_own_allowance(rank, one, other):
    assert rank.rush(at=0, peer=one) == 3
    assert rank.rush(at=0, peer=other) == 3


@pytest.mark.parametrize(("interval", "header"), [(2.25, "3"), (0.25, "1"), (10, "10")])
def test_retry_after_is_the_first_whole_second_that_works(rank_with, interval, header):
    rank = rank_with(interval)
    rank.rush(at=0)
    assert rank.call(at=0) == (429, {"Retry-After": header})
    assert rank.call(at=int(header)) == (200, {})


def test_an_impatient_customer_is_served_at_the_usual_rate(rank):
    rank.rush(at=0)
    served = [second for second in range(4, 44, 4) if rank.call(at=second)[0] == 200]
    assert served == [12, 20, 32, 40]


def test_a_sweep_gives_nobody_extra_rides(rank):
    rank.rush(at=0)
    rank.sweep(at=29)
    assert rank.rush(at=29) == 2


def test_retry_after_counts_down(rank):
    rank.rush(at=0)
    assert rank.call(at=3) == (429, {"Retry-After": "7"})
    assert rank.call(at=9) == (429, {"Retry-After": "1"})


def test_two_tokens_may_be_collected_at_once(rank):
    rank.rush(at=0)
    assert rank.rush(at=25) == 2
    assert rank.rush(at=29) == 0
    assert rank.rush(at=30) == 1


@pytest.mark.parametrize("back", [37, 1007])
def test_a_full_bucket_earns_nothing(rank, back):
    rank.rush(at=0)
    assert rank.rush(at=back) == 3
    assert rank.rush(at=back + 9) == 0


@pytest.mark.parametrize("address", ["192.0.2.7", "[2001:db8::7]"])
def test_a_new_connection_is_the_same_client(rank, address):
    rank.rush(at=0, peer=f"{address}:50112")
    assert rank.rush(at=0, peer=f"{address}:50113") == 0


@pytest.mark.parametrize(("rides", "second"), [(1, 10), (3, 30)])
def test_a_sweep_forgets_a_client_as_soon_as_it_can(rank, rides, second):
    for _ in range(rides):
        rank.call(at=0)
    rank.sweep(at=second)
    assert len(rank.limiter.buckets) == 0


def test_a_sweep_does_not_delay_the_next_token(rank):
    rank.rush(at=0)
    rank.sweep(at=6)
    assert rank.rush(at=10) == 1
