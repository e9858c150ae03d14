"""Which language the user wants."""

import os
import sys
from collections.abc import Sequence

from grader.core.text.language import language_code


def wanted_language(arguments: Sequence[str]) -> str:
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        option, equals, value = argument.partition("=")
        if option == "--lang":
            return language_code(value if equals else following)
    for name in ("BUGKATA_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(name):
            return language_code(setting.partition(":")[0])
    if sys.platform == "win32":
        import ctypes
        import locale

        identifier = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return language_code(locale.windows_locale.get(identifier, ""))
    return ""
