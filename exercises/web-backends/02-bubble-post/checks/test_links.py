from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from links import endpoint, parcel_url, search_url, with_parameter

BASE = "https://post.example/"


def segments(url):
    """The path as the server understands it."""
    return [unquote(segment) for segment in urlsplit(url).path.split("/")[1:]]


def parameters(url):
    """The query as the server understands it."""
    return parse_qs(urlsplit(url).query, keep_blank_values=True)


@pytest.mark.parametrize("path", ["/api/v2", "/api/v2/"])
def test_an_endpoint_lies_inside_the_service(path):
    url = endpoint(f"https://post.example{path}", "depots")
    assert url == "https://post.example/api/v2/depots"


def test_an_empty_path_names_the_service_itself():
    assert endpoint("https://post.example/api/v2/", "") == "https://post.example/api/v2/"


@pytest.mark.parametrize("code", ["EEL-7", "REEF/12", "box #3?", "50%25 off", "crème+krill"])
def test_the_server_receives_the_code_of_the_parcel(code):
    assert segments(parcel_url(BASE, code)) == ["parcels", code]


def test_turning_the_page_keeps_the_search():
    url = with_parameter(f"{BASE}parcels?depot=reef&depot=wreck", "page", "2")
    assert parameters(url) == {"depot": ["reef", "wreck"], "page": ["2"]}


@pytest.mark.parametrize("query", ["", "?page=1", "?page=1&page=5"])
def test_the_parameter_ends_up_with_one_value(query):
    url = with_parameter(f"{BASE}parcels{query}", "page", "2")
    assert parameters(url) == {"page": ["2"]}


def test_other_parameters_keep_their_meaning():
    url = with_parameter(f"{BASE}parcels?to=Fin+%26+Gill&signed=", "note", "1+1=2")
    assert parameters(url) == {"to": ["Fin & Gill"], "signed": [""], "note": ["1+1=2"]}


def test_the_rest_of_the_url_is_kept():
    url = with_parameter(f"{BASE}parcels?page=1#results", "page", "2")
    assert url == f"{BASE}parcels?page=2#results"


def test_a_search_carries_its_filters():
    url = search_url(BASE, {"depot": ["reef", "wreck"], "to": "Fin & Gill"})
    assert segments(url) == ["parcels"]
    assert parameters(url) == {"depot": ["reef", "wreck"], "to": ["Fin & Gill"]}


def test_a_search_for_everything_has_no_query():
    assert search_url(BASE, {}) == f"{BASE}parcels"


def test_every_kind_of_link_lies_inside_the_service():
    base = "https://post.example/api/v2"
    assert parcel_url(base, "EEL-7") == f"{base}/parcels/EEL-7"
    assert search_url(base, {}) == f"{base}/parcels"


@pytest.mark.parametrize("code", ["", ".", ".."])
def test_a_code_that_cannot_be_a_segment_is_refused(code):
    with pytest.raises(ValueError):
        parcel_url(BASE, code)
