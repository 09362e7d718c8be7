import pytest


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser's test spends part of its time waiting."""
    return (yield) + 1
