import subprocess
import sys

import pytest

from harness.models.cache import VerdictCache
from harness.records.errors import InputError


def test_values_outlast_the_object(tmp_path):
    VerdictCache(tmp_path).put("key \ud800", {"a": [1, "é"]})
    assert (VerdictCache(tmp_path).get("key \ud800"), VerdictCache(tmp_path).get("other")) == ({"a": [1, "é"]}, None)


def test_off_stores_nothing():
    cache = VerdictCache.off()
    cache.put("key", 1)
    assert cache.get("key") is None


def test_two_processes_share_it(tmp_path):
    code = (
        "import sys; from harness.models.cache import VerdictCache; cache = VerdictCache(sys.argv[1])\n"
        "for n in range(500): cache.put(f'{sys.argv[2]}{n}', n)"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, tmp_path, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    cache = VerdictCache(tmp_path)
    assert [cache.get(f"{name}{n}") for name in "ab" for n in range(500)] == [*range(500)] * 2


@pytest.mark.parametrize("kept", [0, 4096, 10_000])
def test_a_damaged_cache_is_rebuilt(tmp_path, kept):
    cache = VerdictCache(tmp_path)
    for n in range(2000):
        cache.put(str(n), n)
    cache.close()
    [path] = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:kept] + b"junk" * 5000)
    assert all(cache.get(str(n)) in (n, None) for n in range(2000))
    cache.put("new", 1)
    assert VerdictCache(tmp_path).get("new") == 1


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"cache\.dir"):
        VerdictCache(tmp_path / "file").get("key")
