from datetime import datetime

import pyodbc

from common import COLUMNS, FLOWS, PORT, check_cancels, same

STREAMING = "UseDeclareFetch=1;Fetch=7001"

for options, autocommit in ("", False), (STREAMING, False), (STREAMING, True):
    hd = pyodbc.connect(
        f"Driver={{PostgreSQL Unicode}};Server=127.0.0.1;Port={PORT};Database=hd;Uid=ann;{options}",
        autocommit=autocommit)
    cursor = hd.cursor()
    same([table.table_name for table in cursor.tables(tableType="TABLE")], ["flows", "ipflow"])
    same([(column.column_name, column.type_name) for column in cursor.columns("flows")],
         list(zip(COLUMNS, ["timestamptz", "inet", "inet", "int4", "int8"])))
    same(cursor.primaryKeys("flows").fetchall(), [])
    same(cursor.statistics("flows").fetchall(), [])

    cursor.execute("SELECT dst_port FROM flows WHERE src_ip = ? AND bytes > ? AND ts < ?",
                   "10.0.0.1", 5, datetime(2027, 1, 1))
    same(cursor.fetchval(), 443)
    same(sum(row.bytes for row in cursor.execute("SELECT bytes FROM ipflow")), 250 * FLOWS)

    check_cancels(cursor.execute, cursor.cancel)
    same(cursor.execute("SELECT 1").fetchval(), 1)
    hd.close()
print("done")
