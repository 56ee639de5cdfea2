import json
from collections import Counter

import pytest

from .school import School, ScriptedRunner, attach
from .test_submitting import school_with_deadlines

STRENGTHS = {"ann": 30, "bob": 70, "cy": 20}


@pytest.fixture
def school(lobby):
    school = School(lobby)
    school.teacher.ok("baseline 1 medium")
    school.submit_all(**STRENGTHS)
    return school


def test_a_ladder_orders_its_bots_with_the_baselines_as_marks(school):
    school.teacher.ok("arrange 1 ladder_games=60")
    school.runner.work()
    table = school.standings()
    bob, ann, cy = (row["tie_breaks"] for row in table["standings"])
    (mark,) = table["marks"]
    assert school.order() == ["bob", "ann", "cy"]
    assert bob["high"] > bob["rating"] > mark["rating"] > ann["rating"] > cy["rating"] > cy["low"]
    school.restart()
    assert school.order() == ["bob", "ann", "cy"]
    assert school.runner.work() == []


def test_its_matches_are_ordinary_ones(school):
    school.runner.work()
    result = school.results()[0]
    assert len(school["cy"].ok(f"moves {result['match']}")["moves"]) in (7, 8)
    record = school["cy"].ok(f"export {result['match']}")["record"]
    assert record["players"] == result["players"]
    assert school.world.get(f"/api/matches/{result['match']}/positions")[0] == 200
    assert school["ann"].ok("matches")["matches"] == []


def test_a_trial_comes_before_any_game_and_a_new_version_is_placed_first(school):
    school.runner.work(6)
    school.submit("cy", 99)
    trial, *games = school.runner.work(40)
    assert (trial["kind"], trial["bots"][0]["name"]) == ("trial", "cy")
    school.runner.work()
    school.submit("ann", 31)
    _, *games = school.runner.work()
    assert games and all("ann" in [bot["name"] for bot in job["bots"]] for job in games)


def test_a_versions_first_100_games_are_the_ladders_and_each_pair_has_its_own_opening(school):
    school.teacher.ok("arrange 1 ladder_games=120")
    school.runner.work()
    school.submit("ann", 31)
    _, *jobs = school.runner.work()
    assert [job["kind"] for job in jobs] == 50 * ["ranked"] + 2 * ["baseline"] + 8 * ["ranked"]
    assert len({job["seed"] for job in jobs}) == len(jobs)


def test_baselines_cost_games_in_proportion_to_the_class(lobby):
    school = School(lobby, "ladder ladder_games=2", students=[f"s{n}x" for n in range(2, 10)])
    school.teacher.send("baseline 1 easy", "baseline 1 medium")
    school.submit_all(**dict.fromkeys(school.students, 30))
    kinds = Counter(job["kind"] for job in school.runner.work())
    assert kinds["baseline"] == 8 * 2 * 2
    scores = school.versions("s2x")[0]["baselines"]
    assert [(each["points"], each["games"]) for each in scores] == [(4, 4), (0, 4)]


@pytest.mark.parametrize("mishap", ["silence", "drop", "restart"])
def test_a_lost_lease_is_given_again_and_counts_once(lobby, mishap):
    school = School(lobby, "round-robin", students=["ann", "bob"])
    school.submit_all(ann=30, bob=70)
    school.runner.work()
    school.teacher.ok("tournament 1 start")
    first, other = school.runner, ScriptedRunner(lobby, school.token)
    job = first.lease()
    assert other.lease() is None
    if mishap == "silence":
        lobby.wait(31)
    elif mishap == "drop":
        first.client.drop()
        first = ScriptedRunner(lobby, school.token)
    else:
        school.restart()
        first, other = school.runner, ScriptedRunner(lobby, school.token)
    again = other.lease()
    assert again["seed"] == job["seed"]
    assert first.send(job)["code"] == "stale"
    assert other.send(again)["type"] == "ok"
    assert other.send(again)["code"] == "stale"
    assert [row["points"] for row in school.standings()["standings"]] == [2, 0]


def test_a_lease_that_is_renewed_lasts(school):
    job = school.runner.lease()
    for _ in range(5):
        school.world.wait(20)
        school.runner.client.ok(f"renew {job['lease']}")
    assert school.runner.send(job)["type"] == "ok"


@pytest.mark.parametrize("fault", ["illegal move", "one game", "unfinished", "wrong winner"])
def test_a_record_that_the_rules_do_not_give_is_refused(school, fault):
    school.runner.work(3)
    delivery = school.runner.play(job := school.runner.lease())
    game = delivery["games"][0]
    if fault == "illegal move":
        game["plies"][0][1] = "9"
    elif fault == "one game":
        delivery["games"].pop()
    elif fault == "unfinished":
        game["plies"].pop()
    else:
        game["result"]["winner"] ^= 1
    assert school.runner.send(job, delivery)["type"] == "error"
    assert school.results() == []
    assert school.teacher.ok("course 1")["trouble"]


def test_what_cannot_be_played_holds_up_nothing_else(school):
    tried = []
    while job := school.runner.lease():
        tried.append(job["bots"][0]["name"])
        school.runner.client.ok(f"giveup {job['lease']} no javac")
    assert tried == ["ann"] * 3 + ["bob"] * 3 + ["cy"] * 3
    assert school.teacher.ok("course 1")["trouble"] == "no javac"
    assert school["ann"].ok("course 1")["trouble"] == ""
    school.world.wait(61)
    assert school.runner.work()


def test_a_runners_token_can_be_ended(school):
    assert school.teacher.ok("runners")["runners"] == [{"label": "lab", "connected": 1}]
    school.teacher.ok("runner lab off")
    assert school.runner.client.closed
    assert school.world.connect().refused(f"resume {school.token}") == "bad_credentials"


def test_a_pause_stops_the_games_but_not_the_trials(school):
    school.runner.work(1)
    school.teacher.ok("tournament 1 pause")
    assert [job["kind"] for job in school.runner.work()] == ["trial", "trial"]


@pytest.mark.parametrize("format_", ["round-robin", "swiss", "knockout", "ladder"])
def test_each_format_runs_to_its_end_by_the_deadline_alone(lobby, format_):
    school = school_with_deadlines(lobby, f"{format_} ladder_games=40")
    school.submit_all(**STRENGTHS)
    school.runner.work()
    assert school.standings()["info"]["status"] == ("running" if format_ == "ladder" else "open")
    school.pass_days(13)
    while school.runner.work(1):
        school.restart()
    assert school.standings()["info"]["status"] == "finished"
    assert school.order()[0] == "bob"


def test_a_student_with_no_bot_forfeits(lobby):
    school = School(lobby, "round-robin")
    school.submit_all(ann=30, bob=70)
    school.submit("cy", {"bot.py": b"oops"})
    school.teacher.ok("tournament 1 start")
    school.runner.work()
    rows = school.standings()["standings"]
    assert [(row["name"], row["points"], row["forfeits"]) for row in rows] == [
        ("bob", 4, 0),
        ("ann", 2, 0),
        ("cy", 0, 4),
    ]


def test_a_hosted_tournament_keeps_nobody_from_a_live_ladder(lobby):
    school = School(lobby, "round-robin", students=["ann", "bob"])
    school.submit_all(ann=30, bob=70)
    school.teacher.send("tournament 1 start", "organise ladder connect4", "tournament 2 start")
    for student in school.students.values():
        student.ok("enter 2")
    lobby.wait(10)
    assert school["ann"].received("start")


def test_a_test_match_comes_at_once_and_counts_for_nothing(school):
    school.runner.work()
    before = school.standings()
    school["ann"].ok("test 1 medium")
    assert school["ann"].ok("played 1 only=test")["waiting"] == 1
    assert [job["kind"] for job in school.runner.work()] == ["test"]
    assert [game["points"] for game in school["ann"].ok("played 1 only=test")["games"]] == [0, 0]
    assert school.standings() == before
    codes = [reply.get("code") for reply in school["ann"].send(*["test 1 medium"] * 4)]
    assert codes == [None, None, None, "slow_down"]


def test_a_teachers_baseline_is_replaced_only_by_one_that_passes(school):
    for files in (60, {"bot.py": b"oops"}):
        attach(school.teacher, files)
        school.teacher.ok("baseline 1 mine")
        school.runner.work()
    shown = school["ann"].ok("course 1")["baselines"]
    assert [(each["name"], each["status"]) for each in shown] == [
        ("medium", "good"),
        ("mine", "good"),
    ]
    assert "baseline:mine" in {name for result in school.results() for name in result["players"]}


def test_pruning_keeps_a_courses_matches(school):
    school.runner.work()
    school.pass_days(400)
    school.teacher.ok("prune 1d")
    assert school["ann"].ok("moves 1")["moves"]


def test_every_reply_reads_well_on_a_terminal(school):
    school.runner.work()
    (ann := school["ann"]).send("mode text")
    assert "-- medium --" in ann.type("standings 1")
    assert "Baselines: medium (playing" in ann.type("course 1")
    assert "0/4 against medium" in ann.type("versions 1")
    assert "house:medium  lost" in ann.type("played 1 only=losses")
    assert "| secret of ann" in ann.type("output 1 1")
    assert "Nothing has been changed" in ann.type("changes 1")


def test_all_of_a_team_see_its_games_from_its_seat_and_no_other_games(lobby):
    school = School(lobby)
    school.teacher.send("team 1 Owls ann bob", "organise ladder connect4 hosted=yes")
    school.submit("ann", 70)
    school["ann"].send("upload MzA=", "attach bot.py", "submit 2")
    school.runner.work()
    teams, own = (school["ann"].ok(f"played {number}")["games"][0] for number in (1, 2))
    school.restart()

    def seat(name, game):
        _, body = lobby.get(f"/api/matches/{game['match']}/positions", school[name].token)
        return json.loads(body)["positions"][0]["seat"]

    assert [seat(name, teams) for name in ("bob", "ann", "cy")] == [*[teams["seat"]] * 2, None]
    assert [seat(name, own) for name in ("bob", "ann")] == [None, own["seat"]]
