import pytest

from exactgeom.kernel.compilation.compiled import forced_mode


@pytest.fixture(params=["plain", "compiled"])
def mode(request):
    """Run a test once as plain Python and once compiled."""
    if request.param == "compiled":
        pytest.importorskip("numba")
    with forced_mode(request.param):
        yield request.param
