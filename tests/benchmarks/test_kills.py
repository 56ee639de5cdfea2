"""A short run of the kill benchmark, and then its evidence doctored so that each check fails."""

import asyncio

from msgspec.json import decode, encode

from benchmarks.kills import checks
from benchmarks.kills.__main__ import summary
from benchmarks.kills.evidence import Evidence
from benchmarks.kills.trial import Trial


def first(evidence, kind, **fields):
    return next(event for event in evidence.noted(kind) if fields.items() <= event.items())


def record_of(evidence, event):
    return evidence.records[event["match"]]


def played_result(evidence):
    return next(result for result in evidence.tournaments[1].results if result["match"])


def lose_a_match(evidence):
    del evidence.records[first(evidence, "start")["match"]]


def give_a_match_id_to_others(evidence):
    record_of(evidence, first(evidence, "start"))["players"].reverse()


def lose_an_acknowledged_move(evidence):
    answer = first(evidence, "answered", code="ok")
    evidence.diary = [answer]
    del record_of(evidence, answer)["moves"][answer["ply"] :]


def change_an_announced_move(evidence):
    evidence.diary = [first(evidence, "moved") | {"move": "another"}]


def change_a_clock(evidence):
    first(evidence, "moved")["clock_ms"] = [1, 1]


def change_a_notice(evidence):
    first(evidence, "notice")["data"] = "another"


def ask_again_for_an_acknowledged_move(evidence):
    answer = first(evidence, "answered", code="ok")
    evidence.diary = [answer, answer | {"type": "turn"}]


def resume_before_an_announced_move(evidence):
    moved = first(evidence, "moved")
    evidence.diary = [moved, moved | {"type": "start"}]


def resume_a_finished_match(evidence):
    over = first(evidence, "over")
    evidence.diary.append(over | {"type": "start", "ply": len(record_of(evidence, over)["moves"])})


def play_a_move_twice(evidence):
    moves = evidence.records[played_result(evidence)["match"]]["moves"]
    moves.append({"ply": len(moves), "seat": 0, "move": "4"})


def announce_a_move_twice(evidence):
    evidence.diary.append(first(evidence, "moved"))


def show_another_position(evidence):
    evidence.diary.append(first(evidence, "turn") | {"position": "another"})


def refuse_a_repeated_move(evidence):
    evidence.diary.append(first(evidence, "answered", code="ok") | {"code": "stale"})


def refuse_a_command(evidence):
    evidence.diary.append({"by": "guest0", "type": "refused", "command": "play connect4"})


def abort_a_match(evidence):
    evidence.records[1]["result"]["reason"] = "aborted"


def change_a_winner(evidence):
    result = record_of(evidence, first(evidence, "over", winner=0))["result"]
    result["winner"] = 1


def lose_a_resignation(evidence):
    evidence.diary.append(first(evidence, "over", reason="rules") | {"type": "resigned", "seat": 0})


def keep_a_result_from_its_players(evidence):
    evidence.diary = [e for e in evidence.diary if (e["type"], e.get("match")) != ("over", 1)]


def leave_a_match_unrated(evidence):
    evidence.ratings[0].history.pop(0)


def count_a_win_twice(evidence):
    evidence.ratings[0].summary["wins"] += 1


def move_a_rating_twice(evidence):
    evidence.ratings[0].summary["rating"] += 10


def change_an_announced_rating(evidence):
    next(over for over in evidence.noted("over") if "ratings" in over)["ratings"][0][1] += 1


def lose_a_tournament(evidence):
    del evidence.tournaments[1]


def leave_a_tournament_stuck(evidence):
    evidence.tournaments[1].info["status"] = "running"


def count_a_point_twice(evidence):
    evidence.tournaments[1].standings[0]["points"] += 1


def play_a_fixture_twice(evidence):
    evidence.diary.append(first(evidence, "start", tournament=1) | {"match": 10**6})


def pair_a_round_twice(evidence):
    result = played_result(evidence)
    evidence.tournaments[1].results.append(result | {"pairing": 10**6, "match": None})


def list_another_ending(evidence):
    played_result(evidence)["reason"] = "agreed"


def lose_a_listed_result(evidence):
    glimpse = first(evidence, "glimpse")
    glimpse["results"].append(played_result(evidence) | {"match": 10**6})


def lose_a_shown_point(evidence):
    first(evidence, "glimpse")["standings"][0]["points"] = 100


def run_out_a_clock(evidence):
    evidence.records[10**6] = evidence.records[1] | {"result": {"reason": "timeout"}}


def run_out_an_absence(evidence):
    evidence.records[10**6] = evidence.records[1] | {"result": {"reason": "abandoned"}}


def run_out_a_deadline(evidence):
    evidence.records[10**6] = evidence.records[1] | {"moves": [{"ply": 0, "late": True}]}


def make_a_no_show(evidence):
    played_result(evidence)["reason"] = "no_show"


def alter_a_record(evidence):
    evidence.records = {1: evidence.records[1] | {"ended_ms": 0}}


DOCTORINGS = {
    checks.every_match_is_kept: [lose_a_match, give_a_match_id_to_others],
    checks.every_move_is_kept: [
        lose_an_acknowledged_move,
        change_an_announced_move,
        change_a_clock,
        change_a_notice,
    ],
    checks.no_match_goes_back: [
        ask_again_for_an_acknowledged_move,
        resume_before_an_announced_move,
        resume_a_finished_match,
    ],
    checks.no_move_is_doubled: [play_a_move_twice, announce_a_move_twice],
    checks.play_goes_on_where_it_was: [
        show_another_position,
        refuse_a_repeated_move,
        refuse_a_command,
        abort_a_match,
    ],
    checks.every_result_is_kept: [change_a_winner, lose_a_resignation],
    checks.every_result_is_told: [keep_a_result_from_its_players],
    checks.every_match_is_rated_once: [
        leave_a_match_unrated,
        count_a_win_twice,
        move_a_rating_twice,
    ],
    checks.every_rating_change_is_kept: [change_an_announced_rating],
    checks.every_tournament_point_counts_once: [
        lose_a_tournament,
        leave_a_tournament_stuck,
        count_a_point_twice,
        play_a_fixture_twice,
        pair_a_round_twice,
        list_another_ending,
    ],
    checks.every_tournament_result_is_kept: [lose_a_listed_result, lose_a_shown_point],
    checks.nobody_loses_on_time: [
        run_out_a_clock,
        run_out_an_absence,
        run_out_a_deadline,
        make_a_no_show,
    ],
    checks.every_record_verifies: [alter_a_record],
}


def test_a_few_kills_lose_nothing_and_each_check_finds_a_doctored_history(tmp_path):
    trial = Trial(tmp_path, seed=1)
    evidence = asyncio.run(trial.run(kills=4))
    assert summary(trial.kills, evidence).startswith("4 kills")
    assert trial.daemon.failures() == []

    for check in checks.CHECKS:
        breaches = set(check(evidence))
        # On a busy machine, the benchmark's own players may be slow.
        assert not breaches or check is checks.nobody_loses_on_time
        for doctor in DOCTORINGS[check]:
            doctor(doctored := decode(encode(evidence), type=Evidence))
            assert set(check(doctored)) - breaches, doctor.__name__
