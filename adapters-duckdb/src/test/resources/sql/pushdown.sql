-- only the columns needed
--+ Columns: id, port
--+ Answered by the scan alone
SELECT PORT, f.id AS n, port FROM flows f WHERE bytes > 10000000000;

-- only the columns needed under a star
--+ Columns: packets
SELECT median(packets) FROM (SELECT * FROM flows ORDER BY packets) WHERE random() >= 0;

-- every type
--+ Answered by the scan alone
SELECT * FROM logs ORDER BY id;

-- every type through DuckDB
--+ Finished by DuckDB
SELECT *, id + 1 FROM logs ORDER BY id;

-- a Bloom filter finds a rare value
--+ scanned: 0
SELECT id FROM flows WHERE bytes = 50000 AND id < 300;

-- an address at either end
--- Not pushed down
SELECT id FROM flows WHERE '10.0.0.1' IN (src, dst) OR '2001:db8::1' IN (dst, src);

-- a constant that no field has
--- Not pushed down
SELECT count(*) FROM flows WHERE '10.0.0.1' NOT IN (src, dst) AND 7 NOT IN (tag, tag);

-- a constant among fields of several types
SELECT count(*) FROM flows WHERE 443 IN (port, tag, bytes) OR NULL IN (port, packets);

-- strings
--- Not pushed down
SELECT id FROM logs WHERE path LIKE '/_ndex' OR (path NOT LIKE '/%' AND contains(path, '.')) OR starts_with(path, '/api');

-- strings in any letter case
--- Not pushed down
SELECT id FROM logs WHERE path ILIKE '/_NDEX' OR path NOT ILIKE '%A%';

-- a collation is left to DuckDB
--- Filter:
SELECT count(*) FROM logs WHERE path = '/INDEX' COLLATE NOCASE OR path IN (SELECT '/A_B' COLLATE NOCASE);

-- a float meets a decimal as a float, and a double as a double
--- Not pushed down
SELECT count(*) FILTER (ratio = 0.1), count(*) FILTER (ratio = 0.1e0), count(*) FILTER (ratio = 16777217) FROM logs;

-- booleans and bytes
--- Not pushed down
SELECT id FROM logs WHERE (cached AND raw = 'abc') OR (NOT cached AND raw IS NULL) OR cached IS NULL;

-- arithmetic, bits and CASE
--- Not pushed down
SELECT id FROM flows WHERE (port & 255) << 2 > packets * 8 AND CASE proto WHEN 6 THEN bytes / packets ELSE 0 END > 1000.5;

-- what may overflow is left to DuckDB
--+ Not pushed down
--+ Filter: id IN {(..300)}
SELECT id FROM logs WHERE id < 300 AND big + 1 > 5;

-- an aggregate that is declined is left to DuckDB
--+ Not pushed down: the aggregation
SELECT status, sum(big * 2) FROM logs GROUP BY 1;

-- part of a condition
--+ Filter: status IN {200}
--+ Not pushed down: (length(path) > 3)
--- Limit:
SELECT id FROM logs WHERE status = 200 AND length(path) > 3 ORDER BY id LIMIT 5;

-- the latest rows skip blocks
--+ removed by the limit: 23
--+ Answered by the scan alone
SELECT timestamp, port FROM flows ORDER BY timestamp DESC LIMIT 10 OFFSET 5;

-- ordering by a column that is not selected, with nulls
--+ Order by: status DESC NULLS FIRST, took, id
SELECT id FROM logs ORDER BY status DESC NULLS FIRST, took, id LIMIT 200;

-- a limit under computed columns
--+ Limit: 7
--+ Finished by DuckDB
SELECT id, bytes * 8.5 FROM flows ORDER BY bytes DESC, id LIMIT 3 OFFSET 4;

-- an offset past the end
SELECT id FROM flows ORDER BY id OFFSET 5000;

-- a limit of nothing
SELECT port, count(*) FROM flows GROUP BY 1 ORDER BY 1 LIMIT 0;

-- a limit in percent
--- Limit:
SELECT id FROM flows ORDER BY id LIMIT 1%;

-- a limit stays above an aggregate that no scan knows
--- Limit:
SELECT geomean(packets), median(port) FROM flows LIMIT 1;

-- a limit stays above unnest
--- Limit:
SELECT id, unnest(range(id % 2)) FROM flows ORDER BY id LIMIT 4;

-- all the aggregates
--+ Answered by the scan alone
SELECT proto, count(*), count(tag), sum(bytes), min(port), max(tag), avg(packets), count(DISTINCT port),
  sum(packets) FILTER (WHERE port = 80), count(DISTINCT tag) FILTER (port > 100) FROM flows GROUP BY proto;

-- aggregates of other types
--+ Answered by the scan alone
SELECT path, cached, sum(took), avg(ratio), min(ratio), max(odd), count(raw), max(time), max(cached) FROM logs GROUP BY ALL;

-- no rows make one group without keys
SELECT count(*), sum(bytes), avg(port) FROM flows WHERE port = 9;

-- no rows make no group with a constant key
SELECT 'all', count(*) FROM flows WHERE port = 9 GROUP BY 1;

-- keys by CASE
--+ Answered by the scan alone
SELECT CASE WHEN bytes / packets < 100 THEN 'small' WHEN bytes / packets < 1000 THEN 'medium' ELSE 'large' END AS size,
  count(*) FROM flows GROUP BY size ORDER BY 1;

-- HAVING on one aggregate comes before the limit
--+ Answered by the scan alone
--+ Having: count(*) IN
--+ Limit: 3
SELECT port, sum(bytes) AS b, count(*) AS n FROM flows GROUP BY port HAVING n BETWEEN 2 AND 400 ORDER BY b DESC LIMIT 3;

-- HAVING on an aggregate in other units gives the scan a floor
--+ Having: sum(bytes) IN {[14999999..)}
--- Limit:
SELECT port, sum(bytes) * 8 / 300 AS rate FROM flows GROUP BY port HAVING rate > 400000 ORDER BY 2 LIMIT 3;

-- other expressions over aggregates are left to DuckDB
--+ Aggregates: count(*), sum(bytes)
--- Limit:
SELECT port + 1, sum(bytes) * 8 / 300 AS rate FROM flows GROUP BY port HAVING count(*) > 290 AND rate > 0 ORDER BY 2 DESC LIMIT 3;

-- an alias that hides a field
--+ Aggregates:
SELECT port, sum(bytes) AS bytes FROM flows GROUP BY 1 HAVING bytes > 100000 AND sum(bytes) > 0 ORDER BY bytes DESC;

-- an alias that hides a key
SELECT port % 2 AS port, count(*) FROM flows GROUP BY flows.port HAVING port > 1 ORDER BY port + 1, 2;

-- top-N by a measure that is not selected
--+ Answered by the scan alone
--+ Order by: sum(bytes) DESC
SELECT port FROM flows GROUP BY port ORDER BY sum(bytes) DESC LIMIT 3;

-- a window over aggregates
--+ Aggregates: sum(bytes)
SELECT port, sum(bytes) / sum(sum(bytes)) OVER () FROM flows GROUP BY 1 QUALIFY rank() OVER (ORDER BY sum(bytes) DESC) < 4;

-- a share of the total
--- Not pushed down
SELECT proto, sum(bytes) / (SELECT sum(bytes) FROM flows) FROM flows GROUP BY 1;

-- a subquery that reads a key
SELECT port, count(*), (SELECT max(label) FROM threats t WHERE t.port = f.port) FROM flows f GROUP BY 1;

-- aggregates in a subquery
--+ Group by: proto, timestamp - (timestamp % 300)
SELECT proto, max(total) FROM (
  SELECT proto, timestamp - timestamp % 300 AS bucket, sum(bytes) AS total FROM flows GROUP BY 1, 2) t GROUP BY 1;

-- DISTINCT
--+ Group by: proto, port // 100
SELECT DISTINCT proto, port // 100 FROM flows ORDER BY ALL LIMIT 5;

-- DISTINCT over aggregates
--- Limit:
SELECT DISTINCT max(proto) FROM flows GROUP BY port ORDER BY 1 LIMIT 2;

-- DISTINCT ON
SELECT DISTINCT ON (proto) proto, id FROM flows ORDER BY proto, id DESC LIMIT 2;

-- a key that no scan knows is merged by DuckDB
--+ Group by: path
SELECT lower(path) AS p, count(*), count(status), sum(took), avg(status), min(id) FROM logs GROUP BY p;

-- a condition that no scan knows becomes a key
--+ Group by: status, path
SELECT status, count(*) FROM logs WHERE lower(path) = '/index' GROUP BY 1;

-- such a condition may leave no rows
SELECT count(*), max(id) FROM logs WHERE lower(path) = 'nothing';

-- a distinct count under merged groups has its argument as a key
--+ Group by: path, status
SELECT lower(path), count(DISTINCT status) FROM logs GROUP BY 1;

-- but not an argument that may differ in every row
--+ Not pushed down: the aggregation
SELECT lower(path), count(DISTINCT id) FROM logs GROUP BY 1;

-- the least of some strings comes from their distinct values
--+ Group by: status, path
SELECT status, min(path), max(lower(path)), count(*), avg(took) FROM logs GROUP BY 1;

-- so does what else ignores repeats
--+ Group by: proto, port
SELECT bit_or(proto), approx_count_distinct(port), sum(DISTINCT port), sum(port) FROM flows;

-- such an aggregate may belong to an outer query
SELECT proto, (SELECT bit_or(f.port) FROM logs WHERE lower(path) = '/index' LIMIT 1) FROM flows f GROUP BY 1;

-- parts of a time that repeat are keys and conditions
--+ Answered by the scan alone
SELECT to_timestamp(timestamp)::DATE, hour(to_timestamp(timestamp)), count(DISTINCT src) FROM flows
WHERE extract(minute FROM to_timestamp(timestamp)) < 20 GROUP BY ALL ORDER BY ALL;

-- they hold from the year 1 on
--+ Answered by the scan alone
SELECT to_timestamp(id * 26000000::BIGINT - 62135596800)::DATE, isodow(to_timestamp(id * 26000001::BIGINT - 62135596800)),
  hour(to_timestamp(id * 26000001::BIGINT - 62135596800)), count(*) FROM flows GROUP BY ALL ORDER BY ALL;

-- a time as text needs only its minute
--+ merging the scan's groups
SELECT strftime(to_timestamp(timestamp) AT TIME ZONE 'Asia/Kathmandu', '%a %H:%M'), count(*) FROM flows GROUP BY 1;

-- unless the text has seconds
SELECT strftime(to_timestamp(timestamp), '%%%T'), count(*) FROM flows GROUP BY 1;

-- a whole decimal in a quotient
--+ Answered by the scan alone
SELECT max(port * 8.0 / packets), min(1000 / (100.00 * packets)) FROM flows;

-- the first of each key by a window
--+ Aggregates: max(id)
--- Rows returned: 2400
SELECT proto, id FROM flows QUALIFY row_number() OVER (PARTITION BY proto ORDER BY id DESC) = 1;

-- the same where a CTE's reader makes the test
--+ Aggregates: min(timestamp)
--- Rows returned: 2400
WITH ranked AS (SELECT *, rank() OVER (PARTITION BY proto ORDER BY timestamp) AS place FROM flows)
SELECT id FROM ranked WHERE place = 1;

-- another reader of the CTE needs every row
WITH ranked AS (SELECT id, rank() OVER (PARTITION BY proto ORDER BY id) AS place FROM flows)
SELECT id, (SELECT max(place) FROM ranked) FROM ranked WHERE place = 1;

-- so does another window
SELECT id, count(*) OVER () FROM flows QUALIFY row_number() OVER (PARTITION BY proto ORDER BY id) = 1;

-- a field may have the window's name
SELECT count(*) FROM (SELECT *, rank() OVER (ORDER BY id DESC) AS proto FROM flows) WHERE proto = 1;

-- the value at each group's end
--+ max(id)
--- Rows returned: 2400
SELECT proto, arg_max(src, id), max_by(tag, id), max(id) FROM flows GROUP BY proto;

-- GROUP BY ALL also groups by what HAVING names
SELECT proto, arg_max(src, id) FROM flows GROUP BY ALL HAVING id < 10;

-- a repeated column may take the window's name
SELECT count(*) FROM (SELECT proto, proto, row_number() OVER (ORDER BY id) AS proto_1 FROM flows) WHERE proto_1 = 1;

-- so may a column of an outer query
SELECT (SELECT count(*) FROM (SELECT o.n, row_number() OVER (ORDER BY id) AS n FROM flows) WHERE n = 1) FROM (SELECT 1 AS n) o;

-- a decimal beside a float is no double
SELECT max(port * 8.0 / 3::FLOAT), max(3::FLOAT / (packets * 8.0)) FROM flows;

-- a decimal beyond 64 bits is no long
SELECT max(proto * 18446744073709551616.0 / 3) FROM flows;

-- a limit of no rows reads none
--+ Rows scanned: 0
--- Rows scanned: 2400
SELECT arg_max(src, id), mode(port) FROM flows LIMIT 0;

-- another aggregate needs every row
SELECT proto, arg_max(src, id), min(id) FROM flows GROUP BY proto;

-- grouping sets
--+ Group by: proto, tag
SELECT proto, tag, grouping(proto, tag), count(*) FROM flows GROUP BY ROLLUP (proto, tag);

-- a CTE that only filters is merged
--+ Answered by the scan alone
--+ Filter: proto IN {6} AND port IN {80}
WITH tcp AS (SELECT *, bytes * 8 AS bits FROM flows WHERE proto = 6), web AS (SELECT tag AS t, bits, port FROM tcp)
SELECT t, sum(bits) FROM web WHERE port = 80 GROUP BY t ORDER BY t;

-- a subquery that swaps names
--+ Filter: port IN {22}
SELECT * FROM (SELECT port AS id, id AS port FROM flows) WHERE id = 22 ORDER BY port;

-- a CTE may hide a dataset
--+ Filter: port IN {22}
WITH flows AS (SELECT id, port FROM flows WHERE port = 22) SELECT * FROM flows;

-- a CTE that is read twice
WITH top AS (SELECT port, count(*) AS n FROM flows GROUP BY 1)
SELECT a.port, count(*) FROM top a JOIN top b ON a.n <= b.n GROUP BY 1;

-- IN a small dataset
--+ port IN {22, 443}
--- Not pushed down
SELECT count(*) FROM flows WHERE port IN (SELECT port FROM threats);

-- NOT IN a small dataset with a null
SELECT count(*) FROM flows WHERE port NOT IN (SELECT port FROM threats);

-- NOT IN nothing keeps nulls
--- Not pushed down
SELECT count(*) FROM flows WHERE tag NOT IN (SELECT port FROM threats WHERE label = 'none');

-- IN the top of a CTE
--- Not pushed down
WITH top AS (SELECT port FROM flows GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 2)
SELECT port, proto, count(*) FROM flows WHERE port IN (SELECT port FROM top) GROUP BY ALL;

-- a correlated IN is left to DuckDB
--+ Not pushed down
SELECT count(*) FROM flows WHERE port IN (SELECT port FROM threats WHERE length(label) < proto);

-- both sides of an inner join are filtered, and the small one filters the large
--+ Filter: proto IN {1, 6, 17} AND port IN {22}
--+ Filter: label IN {'ssh'}
--+ Columns: id, port, proto
SELECT f.id FROM flows f JOIN threats t ON f.port = t.port WHERE label = 'ssh' AND proto IN (1, 6, 17);

-- the larger side of a join is aggregated first
--+ joining the scan's groups
SELECT name, count(*), sum(bytes), avg(packets), min(tag), count(tag) FILTER (proto = 6)
FROM flows f JOIN (VALUES (80, 'web'), (443, 'web'), (443, 'tls'), (NULL, 'none')) s(port, name) ON f.port = s.port
WHERE timestamp > 1774740000 GROUP BY name HAVING sum(packets) > 0 ORDER BY sum(bytes), name;

-- so is the kept side of an outer join
--+ joining the scan's groups
SELECT label, proto, sum(f.bytes) FROM threats RIGHT JOIN flows f USING (port) WHERE id % 3 = 0 GROUP BY ALL ORDER BY ALL;

-- a join that finds nothing counts nothing
--+ joining the scan's groups
SELECT count(*), sum(bytes) FROM flows f JOIN threats t ON f.packets = t.port + 1000;

-- a side that is padded with nulls is not aggregated first
--- joining the scan's groups
SELECT label, count(*) FROM threats t LEFT JOIN flows f ON f.port = t.port GROUP BY 1;

-- nor is one whose rows another aggregate counts
--- joining the scan's groups
SELECT count(*), sum(t.port), median(packets) FROM flows f JOIN threats t ON f.port = t.port;

-- an anti join keeps what does not match
SELECT count(*) FROM flows f ANTI JOIN threats t ON f.port = t.port AND f.proto = 6 WHERE tag = 7;

-- a semi join
--+ port IN {22, 443}
SELECT count(*) FROM flows f SEMI JOIN threats t ON f.port = t.port;

-- a merged column of a right join belongs to the right
SELECT count(*) FROM flows RIGHT JOIN threats USING (port) WHERE port IS NULL;

-- an as-of join looks beyond its filter
SELECT count(*) FROM flows a ASOF JOIN flows b ON a.id > b.id WHERE b.proto = 17;

-- a view that gives a field two names, one of which an alias hides
SELECT port, count(*) AS tag FROM (SELECT tag AS port, tag FROM flows) GROUP BY port HAVING tag <> 7;

-- TCP flags are tested by name
--= SELECT count(*) FILTER (packets & 2 = 2), count(*) FILTER (packets & 18 = 2), count(*) FILTER (packets = 18), count(*) FILTER (port & 255 = 0) FROM flows
--+ Answered by the scan alone
SELECT count(*) FILTER (has_tcp_flags(packets, 'syn')), count(*) FILTER (has_tcp_flags(packets, 'SYN', 'ACK')),
  count(*) FILTER (tcp_flag_names(packets) = 'ack|syn'), count(*) FILTER (tcp_flag_names(port) = 'NONE') FROM flows;

-- TCP flags are grouped by name
--= SELECT CASE proto WHEN 1 THEN 'FIN' WHEN 6 THEN 'SYN,RST' ELSE 'FIN,ACK' END, count(*) FROM flows GROUP BY 1
--+ Answered by the scan alone
SELECT tcp_flag_names(proto), count(*) FROM flows GROUP BY 1;

-- the names of TCP flags give their bits again
--= SELECT DISTINCT port & 255 FROM flows
SELECT DISTINCT tcp_flag_bits(tcp_flag_names(port)) FROM flows;

-- the top groups by a measure in other units
--+ Limit: 3
SELECT port, proto, sum(bytes) * 8 / 60 AS rate FROM flows GROUP BY 1, 2 ORDER BY rate DESC, 1, 2 LIMIT 3;

-- a rounded measure may be the last sort key
--+ Limit: 2
SELECT round(sum(bytes) / 1e7, 1) FROM flows GROUP BY port ORDER BY 1 DESC LIMIT 2;

-- but not one whose ties a later key breaks
--- Limit:
SELECT port, round(sum(packets) / 1e9) FROM flows GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2;

-- nor one so large that a double makes ties
--- Limit:
SELECT id, max(id + 9007199254740992000) / 3 FROM flows GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2;

-- a negative factor turns the order
SELECT port, count(*) * -2 FROM flows GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2;

-- least and greatest pass over nulls
--+ Answered by the scan alone
SELECT least(tag, proto), greatest(port, tag), least(tag, tag), count(*) FROM flows GROUP BY 1, 2, 3 ORDER BY 1, 2, 3;

-- the least and the greatest of addresses
--= SELECT CASE WHEN place(src) <= place('10.0.1.7') THEN src ELSE '10.0.1.7' END, count(*) FROM flows GROUP BY 1
--+ Answered by the scan alone
SELECT least(src, '10.0.1.7'::INET), count(*) FROM flows GROUP BY 1;

-- of both families too
--= SELECT CASE WHEN place(dst) > place(src) THEN dst ELSE src END, count(*) FROM flows GROUP BY 1
SELECT greatest(src, dst), count(*) FROM flows GROUP BY 1;

-- a union of datasets is filtered and grouped in each branch
--+ Answered by the scan alone
--+ Filter: port IN {443}
--+ Scan of threats
SELECT origin, ip, count(*), avg(port), count(DISTINCT t), min(t) FROM (SELECT 'flow' AS origin, src AS ip, port, timestamp AS t FROM flows
  UNION ALL SELECT 'threat', ip, port, added FROM threats) WHERE port = 443 GROUP BY ALL;

-- the top hosts at either end
--+ Answered by the scan alone
--+ Limit: 500
WITH ends AS (SELECT src AS host, bytes FROM flows UNION ALL SELECT dst, bytes FROM flows)
SELECT host, sum(bytes) AS b FROM ends GROUP BY 1 ORDER BY b DESC LIMIT 3;

-- HAVING over a union tests the groups of all its branches together
--+ Answered by the scan alone
SELECT port, count(*) FROM (FROM flows WHERE id < 1000 UNION ALL FROM flows WHERE id BETWEEN 1000 AND 2000 UNION ALL FROM flows WHERE id > 2000)
GROUP BY 1 HAVING count(*) > 299 ORDER BY 1 LIMIT 2;

-- the first rows of a union, with constants and a field that stands twice
--+ Limit: 6
--+ Answered by the scan alone
SELECT * FROM (SELECT 'b' AS side, id, id AS again, NULL AS far, 1.5e0 AS w FROM flows UNION ALL SELECT 'a', id, packets, dst, NULL FROM flows) u
WHERE u.id > 7 ORDER BY again, side DESC, id LIMIT 4 OFFSET 2;

-- a condition on a branch's label decides it
--+ Filter: 0
SELECT count(*), max(port) FROM (SELECT 'a' AS side, port FROM flows UNION ALL SELECT 'b', port FROM threats) WHERE side = 'b';

-- a union's label makes no group where its branch has no rows
SELECT side, count(*), sum(n) FROM (SELECT 'a' AS side, 1 AS n FROM flows WHERE port = 2 UNION ALL SELECT 'b', 2 FROM threats) GROUP BY 1;

-- DuckDB merges a union's groups by what no scan works out
--+ Group by: path
SELECT lower(p), count(*) FROM (SELECT path AS p FROM logs UNION ALL SELECT label FROM threats) GROUP BY 1;

-- DuckDB converts a union's columns where their types differ
--+ Columns: status
SELECT count(*) FROM (SELECT status AS v FROM logs UNION ALL SELECT label FROM threats) WHERE v > '3';

-- a union's computed columns and a pattern on its labels are left to DuckDB
SELECT * FROM (SELECT 'ab' AS side, port + 1 AS p FROM threats UNION ALL SELECT label, port FROM threats) WHERE side LIKE '%b' AND p > 22;

-- a union that removes duplicates is no sum of its branches
SELECT count(*) FROM (SELECT port FROM flows UNION SELECT port FROM threats);

-- nor does a union by name pair its columns by position
SELECT sum(id) FROM (SELECT id, packets FROM flows UNION ALL BY NAME SELECT packets, id FROM flows);

-- a branch with a limit keeps it
SELECT count(*), median(id) FROM ((SELECT id FROM flows ORDER BY id LIMIT 5) UNION ALL SELECT id FROM flows);

-- a union of a dataset and a correlated branch
SELECT t.ip, (SELECT count(*) FROM (SELECT port FROM flows WHERE src = t.ip UNION ALL SELECT port FROM threats) WHERE port > 80) FROM threats t;

-- the latest row of each key is found among the keys' latest times
--+ Aggregates: max(timestamp)
--+ Rows returned: 3
--- Rows returned: 2400
SELECT DISTINCT ON (proto) * FROM flows ORDER BY proto, timestamp DESC;

-- a key whose rows all lack the sorted field keeps its first
--+ Aggregates: min(status)
SELECT DISTINCT ON (id) id, status FROM logs WHERE id < 40 ORDER BY status, id;

-- a union's own order and limit reach its branches
--+ Answered by the scan alone
--+ Limit: 4
WITH late AS (FROM flows WHERE id > 5)
SELECT timestamp, PORT, 'flow' FROM late UNION ALL SELECT added, port, label FROM threats ORDER BY Timestamp, 2 DESC LIMIT 4;

-- a union may be sorted by a later branch's name
--- Limit:
SELECT timestamp, port FROM flows UNION ALL SELECT added, port FROM threats ORDER BY added, port LIMIT 4;

-- a limited union inside another
SELECT count(*), sum(id) FROM ((SELECT id FROM flows UNION ALL SELECT packets FROM flows ORDER BY ALL DESC LIMIT 5 OFFSET 1) UNION ALL SELECT added FROM threats);
