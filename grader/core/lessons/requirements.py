"""The names in a requirement such as `pydantic>=2`."""

import re


def distribution_name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def import_name(requirement: str) -> str:
    return re.sub(r"[-.]", "_", distribution_name(requirement)).lower()
