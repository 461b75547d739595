import pytest

from tests.rules.ffg.cast import Table


@pytest.fixture
def table():
    return Table()
