import os
from collections.abc import Iterator

import pytest


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keeps pattern databases out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOYD_CACHE_DIR", os.fspath(tmp_path_factory.mktemp("cache")))
        yield
