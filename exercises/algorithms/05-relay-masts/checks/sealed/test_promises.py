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
    for times in (2, 3, 12):
        sender, receiver = rng.sample(MASTS, 2)
        survey, jobs = surveyor(None)
        board = Switchboard(survey, rng.randint(1, 9))
        for _ in range(times):
            assert board.link(sender, receiver) is None
        surveys = len(jobs)
        assert surveys == 1, "That many surveys were made, each of which found no link."


def test_the_least_recently_used_answer_is_the_one_to_go(rng):
    for capacity in (2, 4, rng.randint(12, 20)):
        masts = rng.sample(MASTS, len(MASTS)) + [f"New {mast}" for mast in MASTS]
        hub, popular, *others, newcomer = masts[: capacity + 2]
        survey, jobs = surveyor(rng.randint(1, 99))
        board = Switchboard(survey, capacity)
        for sender in (popular, *others, popular, newcomer, popular, others[0]):
            board.link(sender, hub)
        surveyed = [sender for sender, _ in jobs]
        expected = [popular, *others, newcomer, others[0]]
        assert surveyed == expected, "These senders were surveyed."


def test_links_to_and_from_a_moved_mast_are_surveyed_again(rng):
    for _ in range(2):
        sender, receiver, bystander = rng.sample(MASTS, 3)
        old, new = rng.sample(range(1, 100), 2)
        for moved, expected in [(receiver, new), (sender, new), (bystander, old)]:
            survey, _ = surveyor(old, new)
            board = Switchboard(survey, rng.randint(2, 9))
            board.link(sender, receiver)
            board.mast_moved(moved)
            story = f"A survey gave {old} before the move, and would give {new} now."
            assert board.link(sender, receiver) == expected, story
    moved, *others = rng.sample(MASTS, 7)
    links = [link for other in others for link in [(other, moved), (moved, other)]]
    survey, _ = surveyor(*[old] * len(links), new)
    board = Switchboard(survey, 50)
    for link in links:
        board.link(*link, band="low")
    board.mast_moved(moved)
    for link in links:
        story = f"Each link of {moved} gave {old} before it moved, and would give {new} now."
        assert board.link(*link, band="low") == new, story


def test_each_value_of_an_option_gets_its_own_answer(rng):
    for option in rng.sample(["band", "channel", "gain", "height", "tilt", "watts"], 4):
        sender, receiver = rng.sample(MASTS, 2)
        one, other, first, second = rng.sample(range(1, 100), 4)
        survey, _ = surveyor(first, second)
        board = Switchboard(survey, rng.randint(2, 9))
        for value, expected in [(one, first), (other, second), (one, first)]:
            assert board.link(sender, receiver, **{option: value}) == expected
    usual = {"band": "low", "channel": "a", "gain": 1, "height": 2.25, "tilt": 0}
    changes = [{}, {"band": "lower"}, {"channel": "A"}, {"gain": 2}, {"height": 2.5}, {"tilt": -1}]
    answers = rng.sample(range(1, 100), len(changes))
    board = Switchboard(surveyor(*answers)[0], 9)
    for change, expected in list(zip(changes, answers, strict=True)) * 2:
        assert board.link(sender, receiver, **(usual | change)) == expected
