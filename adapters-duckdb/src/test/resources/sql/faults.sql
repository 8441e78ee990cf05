-- a block that may match still may under NOT
--+ Filter: NOT proto IN {6}
--+ removed by bounds: 2
SELECT id FROM flows WHERE NOT (proto = 6);

-- negation in disguise: = false
--+ Filter: NOT port IN {80}
SELECT id FROM flows WHERE (port = 80) = false;

-- negation in disguise: IS NOT TRUE keeps nulls
--- Not pushed down
SELECT id FROM flows WHERE (tag = 7) IS NOT TRUE;

-- a constant of a wider type
--+ Filter: port IN {22}
--+ scanned: 1
SELECT id FROM flows WHERE port = 22::BIGINT;

-- a constant that is a decimal
--+ Filter: port IN {22}
--+ scanned: 1
SELECT id FROM flows WHERE port = 22.0;

-- a padded string is another string
--+ Filter: path IN {'a '}
SELECT id FROM logs WHERE path = 'a ';

-- addresses are unsigned
--= SELECT id FROM flows WHERE src = '192.168.0.1'
--+ Filter: src IN {(127.255.255.255..)}
SELECT id FROM flows WHERE src > '127.255.255.255';

-- IPv6 addresses are unsigned
--= SELECT id FROM flows WHERE dst = 'fe80::1'
--- Not pushed down
SELECT id FROM flows WHERE dst > '7fff::';

-- a uint64 is unsigned
--- Not pushed down
SELECT id, big FROM logs WHERE big >= 9223372036854775808;

-- NaN is the greatest double
--- Not pushed down
SELECT id FROM logs WHERE odd > 9;

-- NaN equals itself, and the zeros are equal
--- Not pushed down
SELECT id FROM logs WHERE odd = 'nan' OR odd = 0;

-- IS DISTINCT FROM finds nulls
--- Not pushed down
SELECT id FROM flows WHERE tag IS DISTINCT FROM 7;

-- != does not find nulls
--- Not pushed down
SELECT id FROM flows WHERE tag != 7;

-- NOT IN with a null finds nothing
--- Not pushed down
SELECT count(*) FROM flows WHERE tag NOT IN (7, NULL);

-- a column with no values is null everywhere
--+ Filter: absent IS NULL
SELECT count(*), count(absent), min(absent), sum(absent) FROM logs WHERE absent IS NULL;

-- a date is a date in the session's zone
--@ Asia/Tokyo
--= SELECT count(*) FROM flows WHERE timestamp >= 1774710000 + 10 * 3600
--+ Filter: timestamp IN {[1774746000..)}
SELECT count(*) FROM flows WHERE timestamp >= '2026-03-29 10:00:00';

-- a day is a day in the session's zone
--@ America/Los_Angeles
--+ Group by:
SELECT date_trunc('day', to_timestamp(timestamp)) AS day, count(*) FROM flows GROUP BY 1 ORDER BY 1;

-- a remainder is not monotonic
--+ Filter: (port % 256) IN {0}
SELECT id FROM flows WHERE port % 256 = 0;

-- a fraction is not rounded to the column
--+ Filter: port IN {(..2)}
SELECT id FROM flows WHERE port < 1.5;

-- no integer equals a fraction
--+ scanned: 0
SELECT id FROM flows WHERE port = 80.5 OR port = 1.5e0;

-- a literal bound and a relative one make one window
--= SELECT count(*) FROM flows WHERE timestamp > 1774774800 AND timestamp < 1774776000
--+ Filter: timestamp IN {(1774774800..1774776000)}
--+ removed by the window: 23
SELECT count(*) FROM flows WHERE timestamp > now() - INTERVAL 1 HOUR AND timestamp < 1774776000;

-- a count agrees with the rows at the edges of a window
--+ Aggregates: count(*)
SELECT count(*), (SELECT len(list(id)) FROM flows WHERE timestamp BETWEEN 1774735219 AND 1774760001)
FROM flows WHERE timestamp BETWEEN 1774735219 AND 1774760001;

-- 64-bit aggregates do not pass through doubles
SELECT sum(big), max(big), min(signed), sum(signed) FROM logs;

-- a sum passes 2^64 exactly
--+ Aggregates: min(signed), max(signed), sum(signed)
SELECT min(signed), max(signed), sum(signed) FROM logs WHERE signed > 0;

-- an odd integer above 2^53 is not its neighbour
--- Not pushed down
SELECT count(*) FILTER (signed = 9007199254740992), count(*) FILTER (signed = 9007199254740993) FROM logs;

-- top-N is cut after the groups of all blocks are merged
--+ Limit: 2
SELECT port, sum(packets) AS total FROM flows GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2;

-- a filter stays above the null side of an outer join
--- Filter: label
SELECT count(*) FROM flows f LEFT JOIN threats t ON f.port = t.port WHERE t.label IS NULL;

-- a condition of an outer join does not filter its kept side
--- Filter: proto
SELECT count(*), count(t.label) FROM flows f LEFT JOIN threats t ON f.port = t.port AND f.proto = 6;

-- a full join keeps both sides
--- Filter:
SELECT count(*) FROM flows f FULL JOIN threats t ON f.port = t.port AND t.label = 'web' WHERE f.tag IS NULL;

-- a filter stays above a limit
--- Filter:
SELECT id FROM (SELECT id, proto FROM flows ORDER BY id DESC LIMIT 20) WHERE proto = 6;

-- a filter stays above a window function
--- Filter:
SELECT id, n FROM (SELECT id, port, row_number() OVER (ORDER BY id) AS n FROM flows) WHERE port = 22;

-- a limit stays above a window function
--- Limit:
SELECT id, count(*) OVER () FROM flows ORDER BY id LIMIT 3;

-- a name in WHERE may be an alias
--+ Not pushed down: (doubled = 44)
SELECT id, port * 2 AS doubled FROM flows WHERE doubled = 44;

-- a field comes before an alias in WHERE and GROUP BY, and after it in ORDER BY
--+ Filter: port IN {(..300)}
SELECT -port AS port, count(*) FROM flows WHERE port < 300 GROUP BY port ORDER BY port;

-- a name in WHERE may be an outer column
--+ Filter: proto IN {17}
SELECT label, (SELECT count(*) FROM flows WHERE label = 'web' AND proto = 17 AND port = t.port) FROM threats t;

-- comparisons of 128-bit columns have right values
--= SELECT port < b, port <> b, NOT port = b, b BETWEEN packets AND port, b NOT IN (port, packets), tag >= b, count(*) FILTER (b > port) FROM (SELECT *, bytes::BIGINT AS b FROM flows) GROUP BY ALL
SELECT port < bytes, port <> bytes, NOT port = bytes, bytes BETWEEN packets AND port, bytes NOT IN (port, packets), tag >= bytes,
  count(*) FILTER (bytes > port) FROM flows GROUP BY ALL;

-- comparisons of 128-bit columns filter rightly under NOT, and as keys
--= SELECT port < bytes::BIGINT AS k, count(*) FROM flows WHERE NOT (bytes::BIGINT < port * 2 AND proto = 6) GROUP BY 1 HAVING k
SELECT port < bytes, count(*) FROM flows WHERE NOT (bytes < port * 2 AND proto = 6) GROUP BY 1 HAVING port < bytes;

-- comparisons of 128-bit columns have right values when they are written as calls
--= SELECT id, port < bytes::BIGINT, port >= bytes::BIGINT FROM flows
SELECT id, port OPERATOR(pg_catalog.<) bytes, ">="(port, bytes) FROM flows;

-- comparisons of 128-bit columns have right values when an operand cannot be repeated
--= SELECT id, port < b, tag < b, b BETWEEN 500 AND port, unnest([port, packets]) > b FROM (SELECT *, bytes::BIGINT AS b FROM flows)
SELECT id, port < bytes + floor(random())::INT, tag < bytes + floor(random())::INT,
  bytes + floor(random())::INT BETWEEN '500' AND port, unnest([port, packets]) > bytes FROM flows;

-- a random operand is drawn once
SELECT count(id % 2 < round(random())), count(random() < random()) FROM flows;

-- HAVING on a computed key does not split the groups of GROUP BY ALL
--= SELECT port % 2 AS p, proto, count(*) FROM flows GROUP BY 1, 2 HAVING p <> 7 AND port % 2 >= 0 AND proto > 1
SELECT port % 2 AS p, proto, count(*) FROM flows GROUP BY ALL HAVING p <> 7 AND port % 2 >= 0 AND proto > 1;

-- nor where DuckDB merges the scan's groups
--= SELECT 1, lower(path) AS p, count(*) AS n FROM logs GROUP BY 2 HAVING p <> '' AND n > 1
SELECT 1, lower(path) AS p, count(*) AS n FROM logs GROUP BY ALL HAVING p <> '' AND n > 1;

-- a field that only HAVING names is a key of GROUP BY ALL
SELECT port % 2, count(*) FROM flows GROUP BY ALL HAVING proto > 1;

-- HAVING keeps the groups of GROUP BY ALL whole beside windows, subqueries and aliases of aggregates
--= SELECT port % 2 AS p, count(*) AS n, n * 2 AS m, rank() OVER (ORDER BY count(*)), (SELECT max(port) FROM threats) FROM flows GROUP BY 1 HAVING p IN (SELECT 0) AND m > 0
SELECT port % 2 AS p, count(*) AS n, n * 2 AS m, rank() OVER (ORDER BY count(*)), (SELECT max(port) FROM threats)
FROM flows GROUP BY ALL HAVING p IN (SELECT 0) AND m > 0;

-- and beside stars, where the key is spelt otherwise and a field that only HAVING names is a key too
--= SELECT max(COLUMNS('^(id|tag)$')), port % 2 FROM flows GROUP BY port % 2, proto HAVING port % 2 = 0 AND proto > 1
SELECT max(COLUMNS('^(id|tag)$')), port % 2 FROM flows GROUP BY ALL HAVING flows.PORT % 2 = 0 AND proto > 1;

-- and where an aggregate has the name of the key's field
--= SELECT count(*) AS port, port % 2 AS p FROM flows GROUP BY 2 HAVING p = 0
SELECT count(*) AS port, port % 2 AS p FROM flows GROUP BY ALL HAVING p = 0;

-- a constant is no key of GROUP BY ALL, so HAVING sees it with no rows
SELECT count(*), 5 AS c, c + 1 AS d FROM flows WHERE id < 0 GROUP BY ALL HAVING d = 6;
