"""A match on each kind of board, in the system's own Firefox.

Playwright drives only its own build of Firefox, so these tests use Mozilla's Marionette.
"""

import json
import subprocess

import pytest
from marionette_driver import By
from marionette_driver.errors import MoveTargetOutOfBoundsException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.daemons import PATIENCE, Daemons, eventually, need

PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,  # Firefox's own services cannot be reached.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
NOTE_ERRORS = """
    window.errors = [];
    console.error = (error) => errors.push(String(error));
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


class Page:
    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent", selector)

    def click(self, selector):
        """With the mouse, on the first match. It is false if the page has just drawn it again."""
        found = self.find(selector)
        if not found:
            return False
        try:
            self.run("arguments[0].scrollIntoView({block: 'center'})", found[0])
            self.driver.actions.sequence("pointer", "mouse").click(found[0]).perform()
        except (StaleElementException, MoveTargetOutOfBoundsException):
            return False
        finally:
            self.driver.actions.release()  # Or the next click would be half of a double one.
        return True


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [need("firefox-esr"), "--headless", "--marionette", "--profile", profile]
    with Daemons(profile) as processes:
        processes.spawn(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        announced = profile / "MarionetteActivePort"
        port = eventually(lambda: announced.exists() and announced.read_text())
        driver = Marionette("127.0.0.1", int(port), socket_timeout=PATIENCE)
        driver.start_session()
        yield Page(driver)
        driver.delete_session()


def test_a_match_on_each_kind_of_board_is_finished_by_clicking(server, firefox):
    firefox.driver.navigate(server.web)
    firefox.run(NOTE_ERRORS)
    eventually(lambda: firefox.find("[name=name]"))[0].send_keys("fox", Keys.ENTER)
    eventually(lambda: firefox.text(".me bdi") == "fox")
    token = firefox.run("return JSON.parse(sessionStorage['gamelobby /']).token")
    helper = server.connect("share on", f"resume {token}")

    for terms, control in {
        "connect4 bot=medium": ".board .target",
        "gomoku bot=medium size=9": ".board .target",
        "pong bot=hard target=1": ".pong svg",
        "belot bot=easy target=1": ".board .target",
        "isles bot=easy turns=2": '.board [data-move="end"], .board .target',
        "pennies bot=easy": ".board .target",
    }.items():
        helper.ask(f"play {terms}")
        table = helper.next("start")["table"]
        eventually(lambda table=table: f"Table {table}" in (firefox.text(".heading") or ""))

        def is_over(control=control):
            if firefox.find(".sign.yours"):
                firefox.click(control)
            return firefox.find(".sign.over")

        eventually(is_over)
        assert helper.next("over")["reason"] == "rules", terms
        assert firefox.find(".board svg" if "pennies" not in terms else ".board pre"), terms
    assert firefox.run("return errors") == []
