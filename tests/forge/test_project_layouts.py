"""Finding a project's code, tests and dependencies, in each of the usual layouts."""

import pytest

from grader.forge.projects.dependencies import requirements_of
from grader.forge.projects.file_tree import tree_of_folder
from grader.forge.projects.project import find_project
from tests.support.lessons import write_tree

TEST = "def test_it(): pass\n"


def project_of(folder, files):
    return find_project(tree_of_folder(write_tree(folder, files)))


@pytest.mark.parametrize(
    ("code", "tests", "left_out", "pythonpath"),
    [
        (["shop.py"], ["test.py"], ["setup.py", "HISTORY.rst"], ()),
        (
            ["shop/__init__.py", "shop/test/client.py"],
            ["shop/tests/test_a.py", "shop/tests/a.csv"],
            ["bench/test_speed.py"],
            (),
        ),
        (
            ["lib/shop/__init__.py"],
            ["conftest.py", "testing/test_a.py"],
            ["build/lib/shop.py"],
            ("lib",),
        ),
        (
            ["src/acme/shop/a.py", "src/acme/shop/history.py"],
            ["tests/a_test.py"],
            ["examples/a.py", "src/shop.egg-info/x"],
            (),
        ),
    ],
)
def test_code_and_tests_are_told_apart(tmp_path, code, tests, left_out, pythonpath):
    project = project_of(
        tmp_path, dict.fromkeys(code, "") | dict.fromkeys([*tests, *left_out], TEST)
    )
    assert (sorted(project.code), sorted(project.tests)) == (sorted(code), sorted(tests))
    assert project.pythonpath == pythonpath


def test_what_a_build_would_write_has_a_stand_in(tmp_path):
    files = {
        "pyproject.toml": '[project]\nname = "my-shop"\n'
        '[tool.setuptools_scm]\nwrite_to = "shop/_version.py"',
        "shop/__init__.py": "from importlib.metadata import version\n",
    }
    code = project_of(tmp_path, files).code
    assert b'__version__ = version = "0.0.0"' in code["shop/_version.py"]
    assert b"Name: my-shop" in code["my_shop.dist-info/METADATA"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "pyproject.toml": """
                [project]
                dependencies = ["plums>=2", "enum34", "pears; python_version < '3'"]
                [dependency-groups]
                dev = ["PyYAML==3", "pytest-asyncio", "pytest-cov", "sphinx", {include-group = "x"}]
                """
        },
        {
            "setup.py": "needs = ['plums>=2', 'argparse']\nsetup(install_requires=needs, cmd=f())",
            "tox.ini": "[testenv]\ndeps =\n  py3: PyYAML\n  -r more.txt\n  pytest-asyncio",
        },
        {
            "setup.cfg": "[options]\ninstall_requires =\n  plums>=2",
            "requirements/test.txt": "PyYAML\npytest-asyncio\ngit+https://example.com/x\npytest<5",
        },
    ],
    ids=["pyproject", "setup.py and tox", "setup.cfg and requirements"],
)
def test_dependencies_are_those_declared_and_used(tmp_path, files):
    own = {
        "shop.py": "import not_declared\n",
        "test_shop.py": "import yaml\nasync def test_it(): pass\n",
    }
    project = project_of(tmp_path, own | files)
    found = requirements_of(project.packaging, project.code, project.tests)
    assert found == ("PyYAML", "plums>=2", "pytest-asyncio")


def test_a_package_that_a_test_finds_by_luck_is_required_and_an_old_pythons_is_not(tmp_path):
    files = {
        "pyproject.toml": '[tool.poetry.dependencies]\nold = {version = "1", python = "~2.7"}\n',
        "shop.py": "",
        "test_shop.py": "def test_it():\n    import yaml\n    import not_installed\n",
    }
    project = project_of(tmp_path, files)
    assert requirements_of(project.packaging, project.code, project.tests) == ("PyYAML",)
