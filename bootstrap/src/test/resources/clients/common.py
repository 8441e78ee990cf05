"""What the drivers' checks share. PGPORT names the server."""
import os
from concurrent.futures import ThreadPoolExecutor, wait

PORT = int(os.environ["PGPORT"])
FLOWS = 60_000
COLUMNS = ["ts", "src_ip", "dst_ip", "dst_port", "bytes"]
ENDLESS = "SELECT sum(hash(i)) FROM range(1000000000000) t(i)"


def same(actual, expected):
    assert actual == expected, f"{actual!r} is not {expected!r}"


def check_cancels(run, cancel):
    """A cancel that comes before its query does nothing, so it is repeated."""
    with ThreadPoolExecutor() as pool:
        query = pool.submit(run, ENDLESS)
        while not wait([query], timeout=0.2).done:
            cancel()
    assert "cancelled" in str(query.exception()), query.exception()
