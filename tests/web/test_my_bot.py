"""My bot, on a classroom's server: one that shows nothing to a visitor."""

from playwright.sync_api import expect

from tests.daemons import run
from tests.web.accessibility import check_screen
from tests.web.browsing import press
from tests.world import PASSWORD


def test_a_student_learns_why_their_bot_lost_and_never_stops_it(daemons, visit, console):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    daemon = daemons.start("--no-guests")
    root = daemon.connect(f"login root {PASSWORD}", "bot deep")
    token = root.replies[2]["token"]
    bot = daemon.connect(f"resume {token}", "play cards bot=easy", "move bury ace")
    card = bot.next("notice")["data"]["card"]
    bot.next("over")

    page = visit(daemon, path="#/bot")
    page.get_by_label("Its token").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_have_text("That token is wrong, or has lapsed.")
    check_screen(page)
    page.get_by_label("Its token").fill(f"GAMELOBBY_TOKEN={token}")
    page.keyboard.press("Enter")
    expect(page.locator("main h1").first).to_have_text("deep")

    # The bot is seated for its next match at once, which must not hide how the last one ended.
    root.ask("organise round-robin connect4 games=2")
    rival = daemon.connect(f"register rival {PASSWORD}", "enter 1")
    root.send("enrol 1 deep", "tournament 1 start")
    rival.next("start")
    bot.ask("resign crash")
    rival.next("start")
    latest = page.get_by_role("region", name="Its latest result")
    expect(latest).to_contain_text("Lost against rivalIt crashed.")
    expect(page.locator(".heading")).to_contain_text("Match 3")
    expect(page.get_by_role("region", name="Its matches").locator("li")).to_have_count(2)
    expect(page.get_by_role("region", name="Its tournaments")).to_contain_text("Forfeited: 1")
    check_screen(page)

    page.locator(".heading").get_by_role("link", name="Tournament 1").click()
    expect(page.locator("tbody").first).to_contain_text("deep")
    page.go_back()
    page.reload()
    page.get_by_role("link", name="Replay match 1").click()
    expect(page.locator(".board")).to_contain_text(f"Your card: {card}")

    # Its owner sees with the bot's eyes there too, though logged in as someone else.
    page.goto(f"{daemon.web}/#/account/bots")
    page.get_by_label("Your name").fill("root")
    page.get_by_label("Password or token").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".items")).to_contain_text(["deepPlaying"])
    page.goto(f"{daemon.web}/#/bot/match/1")
    expect(page.locator(".board")).to_contain_text(f"Your card: {card}")
    assert bot.ask("look")["match"] == 3

    page.goto(f"{daemon.web}/#/bot")
    expect(latest).to_be_visible()
    token = daemon.connect("share", f"login root {PASSWORD}", "bot deep").replies[3]["token"]
    page.get_by_label("Its token").fill(token)
    press(page, "Watch")
    expect(latest).to_be_visible()
    press(page, "Stop watching")
    expect(page.get_by_label("Its token")).to_have_value("")
    assert token not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    console[:] = [line for line in console if "401" not in line]
