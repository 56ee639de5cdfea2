"""A PostgreSQL that can take over from another."""

import subprocess

from tests.daemons import eventually
from tests.services import Postgres, free_port, sql


class Standby(Postgres):
    """The primary commits nothing that this one lacks."""

    def __init__(self, primary):
        self.folder, self.port = primary.folder / "standby", free_port()
        self.options, program = primary.options, primary.command[0]
        copying = [program.with_name("pg_basebackup"), "-d", primary.url(), "-D", self.folder]
        subprocess.run([*copying, "-RN", "-c", "fast"], check=True, **self.options)
        self.command = [program, "-D", self.folder, "-k", "", "-h", "127.0.0.1"]
        self.command += ["-p", str(self.port)]
        self.start()
        sql(primary.url(), "ALTER SYSTEM SET synchronous_standby_names = '*'")
        sql(primary.url(), "SELECT pg_reload_conf()")
        state = "SELECT sync_state FROM pg_stat_replication"
        eventually(lambda: sql(primary.url(), state) == [("sync",)])

    def promote(self):
        assert sql(self.url(), "SELECT pg_promote()") == [(True,)]
