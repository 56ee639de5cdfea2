"""The promises, each as a function from the evidence to a sentence for every breach of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from math import inf

from ..rig.connection import Event
from .evidence import Evidence, Rating, Tournament
from .verifying import every_record_verifies

_FIRST_RATING = 1500
_FAIR_ENDINGS = ("rules", "resigned")
_ON_TIME = ("timeout", "abandoned", "no_show")


def every_match_is_kept(evidence: Evidence) -> Iterator[str]:
    for match in sorted({event["match"] for event in evidence.diary if "match" in event}):
        if match not in evidence.records:
            yield f"Match {match} was heard of, but has no finished record."
    for start, record in _with_records(evidence, "start"):
        if not _agree(start, record, "game", "options", "players", "commitment", "salts"):
            yield f"The record is of another match than {start}."


def every_move_is_kept(evidence: Evidence) -> Iterator[str]:
    """Be it acknowledged, announced, or listed to a seat that resumed."""
    for event, record in _with_records(evidence, "answered", "moved", "start"):
        if event.get("code", "ok") != "ok":
            continue
        for heard in event.get("moves", ()) if event["type"] == "start" else [event]:
            kept = _ply(record, heard["ply"])
            is_own = record["players"][heard["seat"]] == event["by"]
            shown = kept if is_own else kept | {"move": kept.get("public", kept.get("move"))}
            if not _agree(heard, shown, "seat", "move", "clock_ms"):
                yield f"{event['by']} heard {heard}, but match {record['match']} has {kept}."
    for notice, record in _with_records(evidence, "notice"):
        kept_notices = _ply(record, notice["ply"]).get("notices", ())
        if not any(_agree(notice, kept, "kind", "data") for kept in kept_notices):
            yield f"The record lacks {notice}."


def no_match_goes_back(evidence: Evidence) -> Iterator[str]:
    """A lost move or result would be made again, and then the record would not show the loss."""
    next_ply: dict[tuple[str, int], float] = defaultdict(int)
    acknowledged = set()
    for event in evidence.noted("start", "turn", "answered", "moved", "over"):
        heard = event["by"], event["match"]
        if event["type"] == "over":
            next_ply[heard] = inf
        elif event["type"] == "moved":
            next_ply[heard] = event["ply"] + 1
        elif event["type"] == "answered":
            if event["code"] == "ok":
                acknowledged.add((heard, event["ply"]))
        elif event["ply"] < next_ply[heard] or (
            event["type"] == "turn" and (heard, event["ply"]) in acknowledged
        ):
            yield f"For {event['by']}, match {event['match']} went back to ply {event['ply']}."


def no_move_is_doubled(evidence: Evidence) -> Iterator[str]:
    sent = {(e["match"], e["ply"], e["seat"], e["move"]) for e in evidence.noted("sent")}
    for match, record in evidence.records.items():
        for ply, kept in enumerate(record["moves"]):
            is_ours = not (record["players"][kept["seat"]].startswith("house:") or kept.get("late"))
            if kept["ply"] != ply or (
                is_ours and (match, ply, kept["seat"], kept["move"]) not in sent
            ):
                yield f"Nobody sent {kept} as ply {ply} of match {match}."
    announced = Counter((e["by"], e["match"], e["ply"]) for e in evidence.noted("moved"))
    for (name, match, ply), times in announced.items():
        if times > 1:
            yield f"{name} was told {times} times of ply {ply} of match {match}."


def play_goes_on_where_it_was(evidence: Evidence) -> Iterator[str]:
    """A turn that comes again shows the same, and a move that is sent again is `ok` again."""
    positions: dict[tuple[str, int, int], str] = {}
    for turn in evidence.noted("turn"):
        place = turn["by"], turn["match"], turn["ply"]
        if positions.setdefault(place, turn["position"]) != turn["position"]:
            yield "{} was shown two positions for match {}, ply {}.".format(*place)
    for answer, record in _with_records(evidence, "answered"):
        kept = _ply(record, answer["ply"])
        was_overtaken = answer["code"] == "stale" and (not kept or kept.get("late"))
        if answer["code"] != "ok" and not was_overtaken:
            yield f"A legal move was refused: {answer}."
    for refusal in evidence.noted("refused"):
        yield f"A command was refused: {refusal}."
    for match, record in evidence.records.items():
        if record["result"]["reason"] not in (*_FAIR_ENDINGS, *_ON_TIME):
            yield f"Match {match} was cut short: {record['result']}."


def every_result_is_kept(evidence: Evidence) -> Iterator[str]:
    for over, record in _with_records(evidence, "over"):
        kept = record | record["result"]
        if not _agree(over, kept, "winner", "reason", "scores", "players", "seed"):
            yield f"{over} was heard, but the record has {record['result']}."
    for resigned, record in _with_records(evidence, "resigned"):
        if (record["result"]["winner"], record["result"]["reason"]) != (
            1 - resigned["seat"],
            "resigned",
        ):
            yield f"{resigned} was acknowledged, but the record has {record['result']}."


def every_result_is_told(evidence: Evidence) -> Iterator[str]:
    told = {(over["by"], over["match"]) for over in evidence.noted("over")}
    for match, record in evidence.records.items():
        for name in record["players"]:
            if (name, match) not in told and not name.startswith("house:"):
                yield f"{name} was never told the result of match {match}."


def every_match_is_rated_once(evidence: Evidence) -> Iterator[str]:
    scores: dict[tuple[str, str], list[tuple[int, float]]] = defaultdict(list)
    for match, record in sorted(evidence.records.items()):
        if record["options"]["rated"] and record["result"]["reason"] != "aborted":
            for seat, name in enumerate(record["players"]):
                scores[name, record["game"]].append((match, _score(record["result"], seat)))
    ratings = {(each.summary["name"], each.summary["game"]): each for each in evidence.ratings}
    for name, game in sorted(scores.keys() | ratings.keys()):
        played, rating = scores[name, game], ratings.get((name, game), Rating({}, []))
        if (listed := [(each["match"], each["score"]) for each in rating.history]) != played:
            odd = (Counter(listed) - Counter(played)) + (Counter(played) - Counter(listed))
            yield f"The {game} history of {name} differs from the records at {list(odd)}."
        counts = Counter(score for _, score in played)
        expected = {"wins": counts[1], "draws": counts[0.5], "losses": counts[0]}
        if rating.history:
            expected["rating"] = rating.history[-1]["rating"]
        if not _agree(expected, rating.summary, *expected):
            yield f"The {game} rating of {name} is {rating.summary}, and not {expected}."


def every_rating_change_is_kept(evidence: Evidence) -> Iterator[str]:
    changes: dict[tuple[str, int], list[int]] = {}
    for rating in evidence.ratings:
        before = _FIRST_RATING
        for each in rating.history:
            changes[rating.summary["name"], each["match"]] = [before, each["rating"]]
            before = each["rating"]
    for over in evidence.noted("over"):
        kept = [changes.get((name, over["match"])) for name in over["players"]]
        if over.get("ratings", kept) != kept:
            yield f"Match {over['match']} was heard to rate {over['ratings']}, but rated {kept}."


def every_tournament_point_counts_once(evidence: Evidence) -> Iterator[str]:
    played: dict[int, set[int]] = defaultdict(set)
    for event in evidence.noted("start", "over"):
        if "tournament" in event:
            played[event["tournament"]].add(event["match"])
    for number in sorted(played.keys() - evidence.tournaments.keys()):
        yield f"Tournament {number} is gone."
    for number, tournament in evidence.tournaments.items():
        for breach in _audit_tournament(tournament, played[number], evidence.records):
            yield f"Tournament {number} {breach}."


def every_tournament_result_is_kept(evidence: Evidence) -> Iterator[str]:
    for glimpse in evidence.noted("glimpse"):
        number = glimpse["tournament"]
        final = evidence.tournaments.get(number, Tournament({}, [], []))
        for result in glimpse["results"]:
            if result["reason"] and result not in final.results:
                yield f"Tournament {number} has lost {result}."
        points = {each["name"]: each["points"] for each in final.standings}
        for each in glimpse["standings"]:
            if each["points"] > points.get(each["name"], 0):
                yield f"In tournament {number}, {each['name']} once had {each['points']} points."


def nobody_loses_on_time(evidence: Evidence) -> Iterator[str]:
    """Or by absence, or has a deadline move for them. Every player answers within 50 ms."""
    for match, record in evidence.records.items():
        if (reason := record["result"]["reason"]) in _ON_TIME:
            yield f"Match {match}, of {record['game']}, ended with {reason}."
        for kept in record["moves"]:
            if kept.get("late"):
                yield f"A deadline made ply {kept['ply']} of match {match}, of {record['game']}."
    for number, tournament in evidence.tournaments.items():
        for result in tournament.results:
            if result["reason"] == "no_show":
                yield f"Tournament {number} has a no-show: {result}."


CHECKS: tuple[Callable[[Evidence], Iterator[str]], ...] = (
    every_match_is_kept,
    every_move_is_kept,
    no_match_goes_back,
    no_move_is_doubled,
    play_goes_on_where_it_was,
    every_result_is_kept,
    every_result_is_told,
    every_match_is_rated_once,
    every_rating_change_is_kept,
    every_tournament_point_counts_once,
    every_tournament_result_is_kept,
    nobody_loses_on_time,
    every_record_verifies,
)


def _audit_tournament(
    tournament: Tournament, played: set[int], records: dict[int, Event]
) -> Iterator[str]:
    if tournament.info["status"] != "finished":
        yield f"is still {tournament.info['status']}"
    listed = sorted(each["match"] for each in tournament.results if each["match"])
    if listed != sorted(played):
        yield f"lists the matches {listed}, but its entrants played {sorted(played)}"
    points: dict[str, float] = defaultdict(float)
    pairings: dict[tuple[str, int], set[int]] = defaultdict(set)
    for result in tournament.results:
        record = records.get(result["match"])
        if record and not _agree(result, record | record["result"], "players", "winner", "reason"):
            yield f"has {result}, but the record has {record['result']}"
        for seat, name in enumerate(result["players"]):
            if name:
                points[name] += _score(result, seat)
                pairings[name, result["round"]].add(result["pairing"])
    for (name, round_), numbers in pairings.items():
        if len(numbers) > 1:
            yield f"paired {name} {len(numbers)} times in round {round_}"
    shown = {each["name"]: each["points"] for each in tournament.standings}
    if shown != points:
        yield f"shows the points {shown}, but its results give {dict(points)}"


def _with_records(evidence: Evidence, *types: str) -> Iterator[tuple[Event, Event]]:
    """A match that has none is `every_match_is_kept`'s to report."""
    for event in evidence.noted(*types):
        if record := evidence.records.get(event["match"]):
            yield event, record


def _ply(record: Event, ply: int) -> Event:
    """Empty if the record ends before it."""
    return record["moves"][ply] if ply < len(record["moves"]) else {}


def _agree(heard: Event, kept: Event, *fields: str) -> bool:
    """On each of `fields` that was heard."""
    return all(field in kept and heard[field] == kept[field] for field in fields if field in heard)


def _score(result: Event, seat: int) -> float:
    return 0.5 if result["winner"] is None else float(result["winner"] == seat)
