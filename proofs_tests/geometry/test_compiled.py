"""The switch between plain Python and numba."""

import os
import subprocess
import sys

import pytest

from exactgeom.kernel.compilation import compiled as switch
from exactgeom.kernel.compilation.compiled import call_back, compilable, compiled, compiling_pays, forced_mode


@compilable
def total_of_answers(callback, count):
    total = 0
    for number in range(count):
        total += call_back(callback, number, -number)
    return total


def python(code, **environment):
    """What a fresh process prints."""
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **environment}
    return subprocess.run(
        [sys.executable, "-c", code], env=variables, check=True, capture_output=True, text=True
    ).stdout


def test_a_callback_answers_or_raises_alike_in_both_modes(mode):
    run = compiled(total_of_answers) if mode == "compiled" else total_of_answers
    assert run(lambda a, b: a * b, 1000) == -sum(number**2 for number in range(1000))

    def interrupt(a, b):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(interrupt, 3)


def test_middling_jobs_add_up_and_small_ones_do_not(monkeypatch):
    monkeypatch.setattr(switch, "_seconds_in_python", 0.0)
    monkeypatch.setattr(switch, "_numba_works", lambda: True)
    assert not any(compiling_pays(0.001) for _ in range(10_000))
    assert [compiling_pays(0.2) for _ in range(4)] == [False, False, True, True]
    assert not compiling_pays(0.001)
    with forced_mode("plain"):
        assert not compiling_pays(100)


def test_nothing_is_compiled_where_numba_is_switched_off():
    code = "from exactgeom.kernel.compilation.compiled import compiling_pays; print(compiling_pays(100))"
    assert python(code, NUMBA_DISABLE_JIT="1") == "False\n"


CACHED_CALL = """
import sys
sys.path.insert(0, {folder!r})
from loops import twice
from exactgeom.kernel.compilation.compiled import compiled
print(compiled(twice)(10))
"""


def write_loops(folder, step):
    header = "from exactgeom.kernel.compilation.compiled import compilable\n"
    (folder / "helpers.py").write_text(f"{header}@compilable\ndef once(x):\n    return x + {step}\n")
    if not (folder / "loops.py").exists():
        body = "from helpers import once\n@compilable\ndef twice(x):\n    return once(once(x))\n"
        (folder / "loops.py").write_text(header + body)
    return CACHED_CALL.format(folder=str(folder))


def test_compiled_code_is_cached_until_a_helper_changes(tmp_path):
    pytest.importorskip("numba")
    settings = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DEBUG_CACHE": "1"}
    code = write_loops(tmp_path, 1)
    assert "data saved" in python(code, **settings)
    second = python(code, **settings)
    assert "data loaded" in second and "data saved" not in second and second.endswith("\n12\n")
    assert python(write_loops(tmp_path, 100), **settings).endswith("\n210\n")


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_an_empty_file_in_the_cache_is_compiled_afresh(tmp_path, pattern):
    pytest.importorskip("numba")
    code, cache = write_loops(tmp_path, 1), tmp_path / "cache"
    python(code, NUMBA_CACHE_DIR=str(cache))
    (path,) = cache.rglob(pattern)
    path.write_bytes(b"")
    assert python(code, NUMBA_CACHE_DIR=str(cache)) == "12\n"
    assert path.stat().st_size


@pytest.mark.parametrize("method", ["ensure_cache_path", "save"], ids=["read-only", "disk full"])
def test_it_runs_where_no_cache_can_be_written(tmp_path, method):
    pytest.importorskip("numba")
    owner = {"ensure_cache_path": "_CacheLocator", "save": "IndexDataCacheFile"}[method]
    refuse = f"""
from numba.core import caching
def refuse(*arguments):
    raise OSError("cannot write")
caching.{owner}.{method} = refuse
"""
    assert python(refuse + write_loops(tmp_path, 1), NUMBA_CACHE_DIR=str(tmp_path / "cache")) == "12\n"
