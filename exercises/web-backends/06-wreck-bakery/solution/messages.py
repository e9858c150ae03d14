"""What travels along the cable. Bodies are dictionaries that JSON can carry."""

from collections import namedtuple

Request = namedtuple("Request", "customer key body")
Response = namedtuple("Response", "status body")
