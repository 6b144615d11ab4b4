import gc

import pytest

from harness.config.garbage import rare_collection


@pytest.fixture(autouse=True)
def restored():
    before = gc.get_threshold()
    yield
    gc.set_threshold(*before)


def test_the_pace_comes_back_after_nested_jobs_and_after_an_error():
    usual = gc.get_threshold()
    with pytest.raises(KeyError), rare_collection():
        with rare_collection():
            slow = gc.get_threshold()
        assert gc.get_threshold() == slow > usual
        raise KeyError
    assert gc.get_threshold() == usual


def test_a_collector_that_the_user_turned_off_stays_off():
    gc.set_threshold(0)
    with rare_collection():
        assert gc.get_threshold()[0] == 0
