from sqlalchemy import MetaData, Table, create_engine, func, inspect, select, text

from common import COLUMNS, FLOWS, check_cancels, same

engine = create_engine("postgresql+psycopg2://", future=True)
about = inspect(engine)
same(sorted(about.get_table_names()), ["flows", "ipflow"])
same(about.get_view_names(), [])
assert about.has_table("flows") and not about.has_table("absent")

flows = Table("flows", MetaData(), autoload_with=engine)
same(flows.columns.keys(), COLUMNS)
same([type(column.type).__name__ for column in flows.columns],
     ["TIMESTAMP", "INET", "INET", "INTEGER", "BIGINT"])
same([column.name for column in flows.columns if column.nullable], ["bytes"])
same((flows.comment, flows.c.dst_port.comment), ("Edge flows", "The server's port"))

ipflow = Table("ipflow", MetaData(), schema="public", autoload_with=engine)
with engine.connect() as hd:
    same(hd.scalar(select(func.count()).where(ipflow.c.ip_src == "10.0.0.2")), FLOWS // 4)
    rows = hd.execute(select(ipflow.c.bytes).execution_options(stream_results=True))
    same(sum(row.bytes for row in rows), 250 * FLOWS)
    check_cancels(lambda sql: hd.execute(text(sql)), hd.connection.cancel)
    hd.rollback()
    same(hd.scalar(select(1)), 1)
print("done")
