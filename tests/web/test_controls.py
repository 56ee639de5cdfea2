"""Nobody needs telnet: each command has a control on the page, or a reason for lacking one."""

import re

from gamelobby.lobby.commands import COMMANDS
from gamelobby.web.files import STATIC

SENT_BY = {
    "account/bots.js": "bot bots revoke token tokens",
    "account/data.js": "delete identify mydata",
    "account/friends.js": "friends",
    "account/logins.js": "endlogin logins password",
    "account/notifications.js": "confirm notify notifying",
    "account/recovery.js": "recover unsubscribe",
    "chat.js": "say shout",
    "console/class-lists.js": "classlist",
    "console/course-dialogs.js": "archive arrange baseline copy extend points team",
    "console/grades.js": "grades",
    "console/organising.js": "organise tournaments",
    "console/people.js": "ban block kick mute operator operators reset sanctions",
    "console/reports.js": "dismiss reports",
    "console/rosters.js": "issue roster",
    "console/runners.js": "runner runners",
    "console/server.js": "abort announce doors prune reload",
    "console/tournament-dialogs.js": "book replay schedule title",
    "console/tournament.js": "enrol tournament unschedule",
    "contest/entering.js": "enter withdraw",
    "course/changes.js": "changes",
    "course/games.js": "played rerun spar test",
    "course/handing-in.js": "submit",
    "course/output.js": "output",
    "course/page.js": "course versions",
    "dialogs.js": "create link play register",
    "entry.js": "knock login",
    "frame/asks.js": "challenges",
    "frame/availability.js": "available",
    "frame/earlier-login.js": "resume",
    "frame/logout.js": "logout",
    "frame/transfer.js": "attach fetch upload",
    "home/challenges.js": "unchallenge",
    "home/page.js": "matches",
    "home/settings.js": "holiday",
    "lobby.js": "share views",
    "people/challenge.js": "challenge",
    "people/composer.js": "tell",
    "people/invite.js": "invite",
    "people/menu.js": "friend ignore report unfriend unignore whois",
    "people/offers.js": "offers unplay",
    "people/profile.js": "versus",
    "play/offers.js": "accept decline draw takeback",
    "room.js": "follow tables unfollow who",
    "table.js": "claim look move moves ready resign sit stand undo unlock unready unwatch watch",
    "wire.js": "mode ping",
}
DONE_OTHERWISE = {
    "crosstable": ("tournaments.js", "/crosstable`"),
    "export": ("study/download.js", "/record`"),
    "games": ("app.js", 'api("server")'),
    "history": ("people/profile.js", "/history/"),
    "leaderboard": ("ratings.js", "`leaderboards/"),
    "ratings": ("people/profile.js", "`players/"),
    "results": ("tournaments.js", "/results?"),
    "standings": ("tournaments.js", "/standings`"),
    "unban": ("console/sanctions.js", "`un${kind} "),
    "unblock": ("console/sanctions.js", "`un${kind} "),
    "unmute": ("console/sanctions.js", "`un${kind} "),
}
"""The file, and its code that asks the command's route or puts the verb together."""
WITHOUT_A_CONTROL = {
    "colour": "It colours a terminal. The page follows the system's theme.",
    "heartbeat": "It is for telnet. The server pings a WebSocket unasked.",
    "help": "It explains what to type. The page has Rules, and labels its controls.",
    "quit": "Closing the tab leaves, and Log out also ends the login.",
    **dict.fromkeys(["lease", "renew", "giveup", "deliver"], "Only a runner may use it."),
}


def code_of(file):
    return re.sub(r"/\*.*?\*/|(?<!\S)//[^\n]*", "", (STATIC / file).read_text(), flags=re.DOTALL)


def test_every_command_has_one_control_or_one_reason():
    listed = [*" ".join(SENT_BY.values()).split(), *DONE_OTHERWISE, *WITHOUT_A_CONTROL]
    assert sorted(listed) == sorted({command.verb for command in COMMANDS.values()})


def test_each_control_is_where_it_is_said_to_be():
    missing = [
        verb
        for file, verbs in SENT_BY.items()
        for verb in verbs.split()
        if not re.search(rf'[`"](#\$\{{\w+\}} )?{verb}[ `"]', code_of(file))
    ]
    missing += [verb for verb, (file, code) in DONE_OTHERWISE.items() if code not in code_of(file)]
    assert missing == []
