from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from links import endpoint, parcel_url, with_parameter

BASE = "https://post.example/"
WORDS = ["bay", "cove", "grotto", "kelp", "lagoon", "sands", "shoal", "trench"]


def test_an_endpoint_is_the_whole_base_one_slash_and_the_path(rng):
    for depth in (1, 2, 3):
        *folders, path = rng.sample(WORDS, depth + 1)
        base = f"{BASE}{'/'.join(folders)}{rng.randint(1, 99)}"
        for ending in ("", "/"):
            assert endpoint(base + ending, path) == f"{base}/{path}"


def test_any_code_arrives_unchanged_as_one_segment(rng):
    for pattern in ("{}/{}", "{}/{}/b", "/{} #{}?", "{}%2F/{}+"):
        code = pattern.format(rng.choice(WORDS).upper(), rng.randint(1, 999))
        path = urlsplit(parcel_url(BASE, code)).path
        segments = [unquote(segment) for segment in path.split("/")[1:]]
        assert segments == ["parcels", code], "These are the segments that the server finds."


def test_setting_one_parameter_keeps_every_value_of_the_others(rng):
    for count, old_values in [(2, 0), (3, 1), (2, 2)]:
        repeated, name = rng.sample(["from", "kind", "near", "sort", "to", "via"], 2)
        value, *words = rng.sample(WORDS, 1 + count + old_values)
        kept = [(repeated, word) for word in words[:count]]
        pairs = kept + [(name, word) for word in words[count:]]
        rng.shuffle(pairs)
        url = with_parameter(f"{BASE}parcels?{urlencode(pairs)}", name, value)
        assert sorted(parse_qsl(urlsplit(url).query)) == sorted([*kept, (name, value)]), (
            "These are the parameters that the server finds."
        )
