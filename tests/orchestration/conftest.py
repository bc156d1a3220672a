import pytest

from docuclear_dagster.instance import open_instance
from tests.orchestration.deployment import Deployment


@pytest.fixture
def deployment(home):
    with open_instance(home) as instance:
        yield Deployment(home, instance)
