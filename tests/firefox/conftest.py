"""Tests that `make firefox` runs. Ask for `firefox`, and for `server` to have a real one."""

import pytest
from selenium import webdriver

from tests.support import firefox as programs

PREFERENCES = {
    # Nothing but loopback can be reached, whatever proxy the machine has.
    "network.proxy.type": 0,
    "network.dns.forceResolve": "127.0.0.1",
}


@pytest.fixture
def firefox_options():
    """Override this in a test file to change how Firefox starts."""
    assert programs.executable(), "There is no Firefox. `make firefox` installs it."
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.executable()
    options.add_argument("-headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    return options


@pytest.fixture
def driver_args():
    """Override this to give geckodriver options."""
    return []


@pytest.fixture
def firefox(firefox_options, driver_args, tmp_path):
    """Selenium's driver of a Firefox with a new profile. It waits for elements to appear."""
    assert programs.driver(), "There is no geckodriver. `make firefox` installs it."
    log = str(tmp_path / "geckodriver.log")
    service = webdriver.FirefoxService(programs.driver(), service_args=driver_args, log_output=log)
    with webdriver.Firefox(firefox_options, service) as driver:
        driver.set_window_size(1280, 900)
        driver.implicitly_wait(30)
        yield driver
