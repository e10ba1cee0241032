import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from costspace.cli import main

# A shell's background job ignores Ctrl-C, and so would the commands that these tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Hundreds of commands are started, and each would otherwise compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "audits" or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run `costspace` in an empty folder. Any exception but an exit fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="input.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
