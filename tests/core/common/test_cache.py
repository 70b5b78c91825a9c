import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.common.cache import cached, cached_large, clear_cache, use_empty_cache
from core.common.progress import Cancelled, ignore_progress

TIMEOUT_SECONDS = 20


@cached
def create_token(value, scale=1, progress=ignore_progress):
    progress(1)
    return object()


@cached
def allocate_megabyte(index):
    return np.zeros(10**6, np.uint8)


def cancel(fraction):
    raise Cancelled


def test_key_is_every_argument_except_progress():
    token = create_token(1)
    assert create_token(value=1, scale=1, progress=cancel) is token
    assert create_token(1, 2) is not token
    with use_empty_cache():
        assert create_token(1) is not token
    assert create_token(1) is token
    clear_cache()
    assert create_token(1) is not token


def test_long_tuples_are_compared_by_value_and_arrays_by_identity():
    long_tuple, array = tuple(range(200_000)), np.zeros(3)
    assert create_token(long_tuple) is create_token((*long_tuple[:5], *long_tuple[5:]))
    assert create_token(long_tuple) is not create_token((0, -1, *long_tuple[2:]))
    assert create_token((array,) * 100) is create_token((array,) * 100)
    assert create_token(array) is not create_token(array.copy())
    with pytest.raises(TypeError, match="list"):
        create_token([1])


def test_least_recently_used_result_is_released():
    with use_empty_cache(2_500_000):
        references = [weakref.ref(allocate_megabyte(index)) for index in (0, 1, 0, 2)]
        assert [reference() is not None for reference in references] == [True, False, True, True]


def test_shared_argument_counts_once():
    texts = tuple(f"{index:1000}" for index in range(1_000))
    with use_empty_cache() as store:
        for scale in range(10):
            create_token(texts, scale)
        assert store.byte_count == pytest.approx(10**6, rel=0.1)
        clear_cache()
        assert store.byte_count == 0


@pytest.mark.parametrize("is_owner_cancelled", [False, True])
def test_waiting_thread_is_cancellable_and_computes_only_if_the_owner_fails(is_owner_cancelled):
    started_event, waiting_event, fractions = threading.Event(), threading.Event(), []

    def block_owner(fraction):
        started_event.set()
        assert waiting_event.wait(TIMEOUT_SECONDS)
        if is_owner_cancelled:
            raise Cancelled

    def release_owner(fraction):
        fractions.append(fraction)
        waiting_event.set()

    with use_empty_cache(), ThreadPoolExecutor() as executor:
        owner = executor.submit(create_token, 1, progress=block_owner)
        assert started_event.wait(TIMEOUT_SECONDS)
        with pytest.raises(Cancelled):
            create_token(1, progress=cancel)
        token = create_token(1, progress=release_owner)
        assert (1 in fractions) == is_owner_cancelled
        assert isinstance(owner.exception(), Cancelled) if is_owner_cancelled else owner.result() is token


def test_only_recent_large_results_are_retained():
    calls = []

    @cached_large
    def record_call(value):
        calls.append(value)

    with use_empty_cache():
        for value in (1, 2, 3, 1, 4, 1, 2):
            record_call(value)
    assert calls == [1, 2, 3, 4, 2]
