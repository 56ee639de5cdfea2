#!/usr/bin/env bash
# PostgreSQL, Redis and three nodes on loopback, for trying things out. Ctrl-C stops them all.
# The data stays in ./cluster. Any arguments go to each node.
set -euo pipefail
PATH="$PATH:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)"
for program in initdb postgres redis-server twistd; do
    command -v $program >/dev/null ||
        { echo "$program is not installed. Try: apt install postgresql redis-server" >&2; exit 1; }
done

folder=${FOLDER:-cluster} port=${PORT:-4041} web=${WEB:-8041}
pg_port=${PG_PORT:-5440} redis_port=${REDIS_PORT:-6390}
db=postgresql://gamelobby@127.0.0.1:$pg_port/postgres bus=redis://127.0.0.1:$redis_port
mkdir -p "$folder/postgres"
as_postgres=()
if [ "$(id -u)" = 0 ]; then  # It refuses to run as root.
    chown postgres "$folder/postgres"
    as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups)
fi
cd "$folder"
data=$PWD/postgres

nodes=() services=()
end() {
    [ $# = 1 ] || { kill "-$1" "${@:2}" 2>/dev/null || true; wait "${@:2}" || true; }
}
stop() {
    trap '' INT TERM PIPE  # Ctrl-C may have ended what reads this script's output.
    end TERM "${nodes[@]}"
    end INT "${services[@]}"  # At TERM, PostgreSQL would wait for its clients.
}
trap stop EXIT
trap 'exit 0' INT TERM
# Waits until process $1 has written $2 to its log, $3.
await() {
    until grep -q "$2" "$3"; do
        kill -0 "$1" 2>/dev/null || { tail -3 "$3" >&2; exit 1; }
        sleep 0.1
    done
}

set -m  # So that Ctrl-C reaches this script alone, which stops the nodes first.
[ -e "$data/PG_VERSION" ] ||
    "${as_postgres[@]}" initdb -D "$data" -U gamelobby -A trust -E UTF8 >initdb.log
: >postgres.log >redis.log
LC_ALL=C "${as_postgres[@]}" postgres -D "$data" -k '' -h 127.0.0.1 -p "$pg_port" \
    -c lc_messages=C >>postgres.log 2>&1 &
services+=($!)
await $! 'ready to accept' postgres.log
redis-server --bind 127.0.0.1 --port "$redis_port" --save '' >>redis.log 2>&1 &
services+=($!)
await $! 'Ready to accept' redis.log

for n in 0 1 2; do
    log=node$((n + 1)).log && : >$log
    twistd -n --pidfile= gamelobby --db "$db" --bus "$bus" \
        --listen $((port + n)) --web $((web + n)) "$@" >>$log 2>&1 &
    nodes+=($!)
    await $! 'To play' $log
    echo "Process $!: telnet localhost $((port + n)), or http://localhost:$((web + n))/"
done
echo "The logs are in $folder/. To add a node: twistd -n --pidfile= gamelobby --db $db --bus $bus --listen PORT --web off"
wait
