"""`gamelobby bench`."""

import argparse
import json
from math import inf
from pathlib import Path
from typing import Any

from gamelobby.bench import measuring
from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused

from . import arguments
from .arguments import Between
from .progress import Progress

_BUSY = 0.9


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["bench"],
        _bench,
        "Start a server with its defaults, fill it with players who move at random, and report "
        "moves a second, latency and memory. It takes a core for the server and one for itself.",
    )
    add = parser.add_argument
    add("--game", required=True, metavar="NAME", help="the game to play")
    arguments.add_options(parser)
    arguments.add_rules(parser)
    add(
        "--tables",
        type=arguments.count,
        default=measuring.DEFAULT_TABLES,
        metavar="N",
        help="default: %(default)s",
    )
    add("--watchers", type=Between(0, 10_000), default=0, metavar="N", help="at each table")
    add("--rate", type=_positive, metavar="N", help="moves a second at each; default: flat out")
    add("--seconds", type=_positive, default=10, metavar="N", help="default: %(default)s")
    add(
        "--folder",
        type=Path,
        default=Path(),
        metavar="FOLDER",
        help="on the disk to measure; default: this one. Nothing is left in it",
    )
    add("--json", action="store_true", help="print the report as JSON")


def _bench(args: argparse.Namespace) -> int:
    game = find_game(args.game, args.rules)
    if taken := {"bot", "private", "rated"} & dict(args.option).keys():
        raise Refused("bad_argument", f"bench seats its own players, so it takes no {min(taken)}=.")
    terms = " ".join([game.name, *map("=".join, args.option)])
    load = measuring.Load(
        terms=terms,
        tables=args.tables,
        watchers=args.watchers,
        rate=args.rate,
        seconds=args.seconds,
    )
    rules = arguments.rule_files(args)
    with Progress() as progress, measuring.subject(args.folder, load.connections, rules) as server:
        facts = measuring.measure(server, load, progress.show)
    if args.json:
        print(
            json.dumps({"terms": terms, "tables": load.tables, "rate": load.rate} | facts, indent=2)
        )
    else:
        pace = f"{load.rate:g} a second at each" if load.rate else "flat out"
        print(f"{terms}: {load.tables:,} tables, {load.connections:,} connections, moving {pace}\n")
        print(_report(facts, is_paced=bool(load.rate)))
    return 0


def _report(facts: dict[str, Any], *, is_paced: bool) -> str:
    latency = ", ".join(f"{name} {ms:g} ms" for name, ms in facts["latency_ms"].items())
    lines = [
        "  Moves    {moves_per_second:,.0f} a second; {matches:,} matches ended".format_map(facts),
        "  CPU      {cpu_us_per_move:,.0f} µs a move, {server_cpu:.0%} of a core".format_map(facts),
        f"  Latency  {latency}",
        "  Memory   {memory_mib:,.0f} MiB, from {empty_mib:,.0f} MiB empty; ".format_map(facts)
        + "{kib_per_connection:g} KiB a seated connection".format_map(facts),
        "",
    ]
    if facts["generator_cpu"] > _BUSY > facts["server_cpu"]:
        lines.append("The generator was the limit, so the server can do more: see its CPU.")
    if not is_paced:
        lines.append("Flat out, latency is time spent queueing. For what people see, try --rate 1.")
    return "\n".join(lines).rstrip()


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
