"""The fuzz targets, on a few seeded mutations of their seeds. `make fuzz` goes much further."""

import os
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz.targets import TARGETS

SPLICES = st.tuples(
    st.integers(0, 10**6),
    st.integers(0, 6),
    st.binary(max_size=3) | st.text("0123456789 -,;\n\"'[]{}()#=d", max_size=4).map(str.encode),
)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=60)
@given(pick=st.integers(0, 99), splices=st.lists(SPLICES, max_size=3))
def test_every_input_gives_a_result_or_a_refusal(name, pick, splices):
    target, seeds = TARGETS[name]
    data = seeds()[pick % len(seeds())].encode()
    for place, cut, added in splices:
        place %= len(data) + 1
        data = data[:place] + added + data[place + cut :]
    with mock.patch.dict(os.environ):
        target(data)
