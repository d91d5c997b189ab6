import importlib.util
import os

import pytest


@pytest.fixture(scope="session")
def triton(tmp_path_factory):
    # Looking for Triton's language tells the package from a mere folder named "triton".
    if not (importlib.util.find_spec("triton") and importlib.util.find_spec("triton.language")):
        stop = pytest.fail if os.environ.get("REQUIRE_TRITON") == "1" else pytest.skip
        stop("Triton is not installed; `make test-triton` installs it and runs these tests")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRITON_CACHE_DIR", str(tmp_path_factory.mktemp("triton")))
        patch.setenv("TRITON_DEFAULT_FP_FUSION", "1")  # the default, about which Triton warns when unset
        yield importlib.import_module("triton")
