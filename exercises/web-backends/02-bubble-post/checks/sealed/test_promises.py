from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from links import endpoint, parcel_url, with_parameter

BASE = "https://post.example/"
WORDS = ["bay", "cove", "grotto", "kelp", "lagoon", "sands", "shoal", "trench"]


def test_an_endpoint_is_the_whole_base_one_slash_and_the_path(rng):
    for pattern in (
        "https://post.example/{word}",
        "https://post.example/{word}/v{number}",
        "https://post.example/{word}.php",
        "https://post.example/{number}/{word}_",
        "https://post.example/a/b/c/d/e/{word}/API",
        "http://{word}.example:80{number}/~{word}%20{number}-",
        "https://{word}.example",
    ):
        base = pattern.format(word=rng.choice(WORDS), number=rng.randint(10, 99))
        for path in (rng.choice(WORDS), "/".join(rng.sample(WORDS, 3))):
            for ending in ("", "/"):
                assert endpoint(base + ending, path) == f"{base}/{path}"


def test_any_code_arrives_unchanged_as_one_segment(rng):
    for pattern in (
        "{}/{}",
        "{}/{}/b",
        "/{} #{}?",
        "{}%2F/{}+",
        "é//{}/../{}/",
        "{}" + "/x" * 30 + "{}",
    ):
        code = pattern.format(rng.choice(WORDS).upper(), rng.randint(1, 999))
        path = urlsplit(parcel_url(BASE, code)).path
        segments = [unquote(segment) for segment in path.split("/")[1:]]
        assert segments == ["parcels", code], "These are the segments that the server finds."


def test_setting_one_parameter_keeps_every_value_of_the_others(rng):
    for others, count, old_values in [(1, 2, 0), (1, 3, 1), (2, 2, 2), (4, 12, 5)]:
        name, *repeated = rng.sample(["from", "kind", "near", "sort", "to", "via"], 1 + others)
        value, *words = rng.sample(WORDS, len(WORDS))
        kept = [(key, words[at % len(words)]) for key in repeated for at in range(count)]
        pairs = kept + [(name, word) for word in rng.sample(words, old_values)]
        rng.shuffle(pairs)
        url = with_parameter(f"{BASE}parcels?{urlencode(pairs)}", name, value)
        expected = sorted([*kept, (name, value)])
        assert sorted(parse_qsl(urlsplit(url).query)) == expected, (
            "These are the parameters that the server finds."
        )
