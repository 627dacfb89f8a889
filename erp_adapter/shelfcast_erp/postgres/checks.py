"""What `shelfcast doctor` asks of the two roles and the outbox."""

from collections.abc import Iterator

import psycopg

from shelfcast.errors import InputError, UnavailableError
from shelfcast.postgres import Connection, cause_of
from shelfcast_erp.interface import Finding, Verdict
from shelfcast_erp.postgres.connections import transaction
from shelfcast_erp.postgres.outbox import echoes

_WRITABLE = """
    SELECT pg_class.oid::regclass::text FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v') AND nspname NOT IN ('pg_catalog', 'information_schema')
        AND (has_table_privilege(pg_class.oid, 'DELETE, TRUNCATE')
            OR has_any_column_privilege(pg_class.oid, 'INSERT, UPDATE'))
    ORDER BY 1
"""
_MAY_POST = """
    SELECT bool_and(has_column_privilege(to_regclass('outbox'), name, need)) FROM (
        SELECT unnest('{order_id,version,kind,store,source,order_date,lines}'::text[]), 'INSERT'
        UNION ALL SELECT unnest('{version,order_date,lines}'::text[]), 'UPDATE'
        UNION ALL SELECT unnest('{order_id,version}'::text[]), 'SELECT'
    ) AS needs (name, need)
"""
_QUEUE = "SELECT count(*) FROM outbox WHERE version > handled"
_GUIDE = "as docs/erp.md shows"


def check_reader(conninfo: str, writes: bool) -> Iterator[Finding]:
    try:
        with transaction(conninfo, read_only=True) as connection:
            yield Finding("connection", Verdict.OK, f"Reading as {connection.info.user}.")
            yield Finding("version", Verdict.OK, f"PostgreSQL {connection.info.server_version // 10_000}.")
            yield _no_more_than(connection, set(), f"Give --erp-url a role that can only read, {_GUIDE}.")
            if writes:
                yield _queue(connection)
    except UnavailableError as error:
        yield Finding(
            "connection", Verdict.FAULT, str(error), "Check --erp-url, the network and pg_hba.conf."
        )
    except InputError as error:
        yield Finding("version", Verdict.FAULT, str(error), "Use a version of PostgreSQL that it knows.")


def check_writer(conninfo: str | None) -> Iterator[Finding]:
    if not conninfo:
        yield Finding("rights", Verdict.WARNING, "No drafts are written to the ERP.", "Give --erp-write-url.")
        return
    try:
        with transaction(conninfo, read_only=True) as connection:
            yield Finding("connection", Verdict.OK, f"Writing as {connection.info.user}.")
            if connection.execute(_MAY_POST).fetchall() != [(True,)]:
                fix = f"Run outbox.sql, then set the role's rights and search_path, {_GUIDE}."
                yield Finding(
                    "rights", Verdict.FAULT, f"{connection.info.user} cannot write the outbox.", fix
                )
            yield _no_more_than(
                connection, {"outbox"}, f"Give --erp-write-url a role for the outbox alone, {_GUIDE}."
            )
    except (InputError, UnavailableError) as error:
        yield Finding("connection", Verdict.FAULT, str(error), "Check --erp-write-url.")


def _no_more_than(connection: Connection, allowed: set[str], fix: str) -> Finding:
    role = connection.info.user
    if names := [name for (name,) in connection.execute(_WRITABLE) if name not in allowed]:
        message = f"{role} can change {len(names)} of the ERP's tables, such as {names[0]}."
        return Finding("rights", Verdict.FAULT, message, fix)
    return Finding("rights", Verdict.OK, f"{role} cannot change the ERP's own tables.")


def _queue(connection: Connection) -> Finding:
    try:
        echoes(connection, [""])
        [(queued,)] = connection.execute(_QUEUE).fetchall()
    except psycopg.ProgrammingError as error:
        fix = f"Run outbox.sql, define the view drafted, and let the reading role select both, {_GUIDE}."
        return Finding("rights", Verdict.FAULT, f"Drafts cannot be read back: {cause_of(error)}.", fix)
    if queued:
        return Finding(
            "data", Verdict.WARNING, f"{queued} draft(s) wait in the outbox.", "See that its job runs."
        )
    return Finding("data", Verdict.OK, "No draft waits in the outbox.")
