from datetime import datetime, timezone
from ipaddress import ip_address, ip_network

import psycopg
from psycopg.types import TypeInfo

from common import COLUMNS, FLOWS, check_cancels, same

with psycopg.connect() as hd:
    tables = hd.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s ORDER BY 1", ["public"])
    same(tables.fetchall(), [("flows",), ("ipflow",)])
    columns = hd.execute(
        "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass ORDER BY attnum", ["flows"])
    same([name for name, in columns], COLUMNS)
    same(TypeInfo.fetch(hd, "inet").array_oid, 1041)

    for binary in False, True:
        found = hd.execute(
            "SELECT ip_src, count(*) FROM ipflow WHERE ip_src <<= %s AND timestamp >= %s"
            " AND port_dst = ANY(%s) AND ip_dst = ANY(%s) GROUP BY 1",
            [ip_network("10.0.0.0/31"), datetime.fromtimestamp(1788660004, timezone.utc),
             [80, 443], ["192.0.2.1", "::1"]],
            binary=binary)
        same(found.fetchall(), [(ip_address("10.0.0.1"), FLOWS // 4 - 1)])

        with hd.cursor("big", binary=binary) as cursor:
            cursor.itersize = 7001
            cursor.execute("SELECT timestamp FROM ipflow WHERE port_dst = %s ORDER BY 1", [443])
            cursor.scroll(10)
            same([time for time, in cursor], list(range(1788660010, 1788660000 + FLOWS)))

    awkward = "a\tb\\N\r\n\"é\""
    with hd.cursor().copy("COPY (SELECT %s, NULL) TO STDOUT", [awkward]) as copy:
        same(list(copy.rows()), [(awkward, None)])
    with hd.cursor().copy("COPY (FROM range(2)) TO STDOUT (FORMAT binary)") as copy:
        copy.set_types(["int8"])
        same(list(copy.rows()), [(0,), (1,)])

    check_cancels(hd.execute, hd.cancel)
    hd.rollback()
    same(hd.execute("SELECT 1").fetchone(), (1,))
print("done")
