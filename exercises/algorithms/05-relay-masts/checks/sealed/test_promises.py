from switchboard import Switchboard

MASTS = ["Bluff", "Camp", "Cove", "Dune", "Ford", "Gorge", "Kiln", "Mesa", "Peak", "Quarry", "Tor"]


def surveyor(*answers):
    """A survey that gives these answers in turn, then the last again, and the list of its jobs."""
    jobs = []

    def survey(sender, receiver, **options):
        jobs.append((sender, receiver))
        return answers[min(len(jobs), len(answers)) - 1]

    return survey, jobs


def test_a_missing_link_is_surveyed_only_once(rng):
    for _ in range(4):
        sender, receiver = rng.sample(MASTS, 2)
        survey, jobs = surveyor(None)
        board = Switchboard(survey, rng.randint(1, 9))
        for _ in range(2):
            assert board.link(sender, receiver) is None
        surveys = len(jobs)
        assert surveys == 1, "That many surveys were made, each of which found no link."


def test_the_least_recently_used_answer_is_the_one_to_go(rng):
    for capacity in (2, 3, 4):
        hub, popular, *others, newcomer = rng.sample(MASTS, capacity + 2)
        survey, jobs = surveyor(rng.randint(1, 99))
        board = Switchboard(survey, capacity)
        for sender in (popular, *others, popular, newcomer, popular, others[0]):
            board.link(sender, hub)
        surveyed = [sender for sender, _ in jobs]
        assert surveyed == [popular, *others, newcomer, others[0]], "These senders were surveyed."


def test_links_to_and_from_a_moved_mast_are_surveyed_again(rng):
    for _ in range(3):
        sender, receiver, bystander = rng.sample(MASTS, 3)
        old, new = rng.sample(range(1, 100), 2)
        for moved, expected in [(receiver, new), (sender, new), (bystander, old)]:
            survey, _ = surveyor(old, new)
            board = Switchboard(survey, rng.randint(2, 9))
            board.link(sender, receiver)
            board.mast_moved(moved)
            story = f"A survey gave {old} before the move, and would give {new} now."
            assert board.link(sender, receiver) == expected, story


def test_each_value_of_an_option_gets_its_own_answer(rng):
    for option in rng.sample(["band", "channel", "gain", "height", "tilt", "watts"], 4):
        sender, receiver = rng.sample(MASTS, 2)
        one, other, first, second = rng.sample(range(1, 100), 4)
        survey, _ = surveyor(first, second)
        board = Switchboard(survey, rng.randint(2, 9))
        for value, expected in [(one, first), (other, second), (one, first)]:
            assert board.link(sender, receiver, **{option: value}) == expected
