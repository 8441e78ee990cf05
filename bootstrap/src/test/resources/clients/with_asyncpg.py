import asyncio
import io
from datetime import datetime, timezone
from ipaddress import ip_address

import asyncpg

from common import COLUMNS, ENDLESS, FLOWS, same


async def check(hd):
    tables = await hd.fetch("SELECT oid, relname FROM pg_class WHERE relnamespace = 2200 ORDER BY 2")
    same([table["relname"] for table in tables], ["flows", "ipflow"])
    columns = await hd.fetch(
        "SELECT attname FROM pg_attribute WHERE attrelid = $1 ORDER BY attnum", tables[0]["oid"])
    same([name for name, in columns], COLUMNS)

    # Each array type sets off the driver's search of the catalog.
    sources = await hd.fetchval(
        "SELECT array_agg(src_ip) FROM flows WHERE dst_port = ANY($1::int[])", [443, 22])
    same(sources, [ip_address("10.0.0.1")])

    count = "SELECT count(*) FROM ipflow WHERE ip_src = $1 AND bytes > $2 AND timestamp < $3"
    same(await hd.fetchval(count, "10.0.0.2", 100, 1788660008), 2)
    end = datetime.fromtimestamp(1788660008, timezone.utc)
    same(await hd.fetchval(count + "::timestamptz", ip_address("10.0.0.2"), 100, end), 2)

    async with hd.transaction():
        same(len([row async for row in hd.cursor("SELECT * FROM ipflow", prefetch=7001)]), FLOWS)
        async with hd.transaction():
            cursor = await hd.cursor("SELECT timestamp FROM ipflow ORDER BY 1")
            same(await cursor.forward(5), 5)
            same((await cursor.fetchrow())[0], 1788660005)

    out = io.BytesIO()
    await hd.copy_from_table("flows", columns=["bytes"], output=out, format="csv", null="-")
    same(sorted(out.getvalue().split()), [b"-", b"100"])

    try:
        await hd.fetch(ENDLESS, timeout=1)
        raise AssertionError("The endless query ended")
    except asyncio.TimeoutError:
        same(await hd.fetchval("SELECT 1"), 1)


async def main():
    async with asyncpg.create_pool(min_size=1, max_size=1) as pool:
        async with pool.acquire() as hd:
            await check(hd)
            await hd.execute("SET TIME ZONE 'Asia/Tokyo'")
        same(await pool.fetchval("SHOW TimeZone"), "UTC")
    print("done")


asyncio.run(main())
