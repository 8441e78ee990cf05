-- One statement a line. Rows may come in any order, and every limit follows a total order.

-- Filters, limits and aggregates that must not be pushed through something
SELECT count(*), sum(id) FROM (SELECT * FROM ${table} WHERE ${p} ORDER BY ${field} ${order}, id LIMIT 700) WHERE ${p2}
SELECT count(*), sum(id) FROM (SELECT *, row_number() OVER (PARTITION BY proto ORDER BY id) AS n FROM ${table} WHERE id % 23 = 1) WHERE n <= 20 AND ${p}
SELECT id, proto FROM ${table} WHERE id % 23 = 2 AND ${p} QUALIFY row_number() OVER (PARTITION BY proto ORDER BY ${field} ${order}, id) <= 3
SELECT id, sum(size) OVER (ORDER BY id), count(*) OVER () FROM ${table} WHERE id % 23 = 3 AND ${p} ORDER BY id LIMIT 20
SELECT DISTINCT ON (proto) proto, id FROM ${table} WHERE ${p} ORDER BY proto, ${field} ${order}, id LIMIT 4
SELECT count(*) FROM (SELECT DISTINCT ${category}, ${category2} FROM ${table} WHERE ${p})
SELECT count(*) FROM (SELECT id FROM ${table} WHERE ${p} LIMIT ${n} OFFSET ${n2})
SELECT count(*), sum(x) FROM (SELECT unnest([id, 1]) AS x FROM ${table} WHERE ${p} AND id % 23 = 4) WHERE x > 1
SELECT * FROM (SELECT ${category} AS k, count(*) AS n FROM ${table} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3) WHERE k IS NOT NULL
SELECT * FROM (SELECT proto, count(*) AS n, ${extreme}(grade) AS grade FROM ${table} WHERE ${p} GROUP BY 1) WHERE grade ${op} 2 AND proto ${op2} ${n}
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM ${table} WHERE ${p}) WHERE n ${op} ${n}

-- Names that mean something other than the field
SELECT count(*), sum(id) FROM (SELECT id, i16 AS u16, u16 AS i16 FROM ${table} WHERE ${p}) WHERE u16 < 3 AND i16 > 0
SELECT count(*), sum(id) FROM (SELECT * REPLACE (proto + 1 AS proto, ts - 60 AS ts) FROM ${table}) WHERE proto ${op} 7 AND ts ${op2} 1792887000
SELECT count(*), sum(id) FROM (SELECT * EXCLUDE (proto), grade AS proto FROM ${table}) WHERE proto ${op} 6
SELECT count(*), sum(ts) FROM ${table} t(ts, id) WHERE ts % 5 = 0 AND id > 1792887000
SELECT ${whole} % 5 AS k, count(*) FROM ${table} WHERE k ${op} 2 GROUP BY k
SELECT proto % 2 AS proto, count(*) FROM ${table} WHERE proto ${op} 1 GROUP BY proto
SELECT id, -proto AS proto FROM ${table} WHERE ${p} ORDER BY proto, id LIMIT 5
SELECT id, -proto AS proto FROM ${table} a WHERE ${p} ORDER BY a.proto, id LIMIT 5
SELECT id, -proto AS proto FROM ${table} WHERE ${p} ORDER BY proto + 0, id LIMIT 5
SELECT proto, sum(size) AS size FROM ${table} WHERE size > 100 GROUP BY 1 HAVING sum(size) > 5000 ORDER BY size DESC, 1 LIMIT 2
SELECT grade, count(*) AS n, n * 2 AS twice FROM ${table} WHERE ${p} GROUP BY grade HAVING n > ${n} AND grade ${op} 3
WITH shards AS (SELECT * FROM ${table} WHERE ${p}) SELECT count(*), sum(id) FROM shards WHERE ${p2}
SELECT count(*) FROM shards a WHERE EXISTS (SELECT 1 FROM (SELECT id AS other FROM tenants) WHERE ${p} AND other % 7 = id % 700)

-- Grouping
SELECT ${category} AS k, ${bucket} AS b, count(*), ${extreme}(${field}) FROM ${table} WHERE ${window} GROUP BY ALL ORDER BY ALL LIMIT 40
SELECT count(*), sum(size) FROM ${table} WHERE ${p} GROUP BY ${category}
SELECT ${category}, sum(size) / count(*), max(i16)::INTEGER - min(i16), sum(price) * 2 FROM ${table} WHERE ${p} GROUP BY ${category}
SELECT proto FROM ${table} WHERE ${p} GROUP BY proto, flag ORDER BY sum(size) ${order}, flag, proto LIMIT 3
SELECT proto, flag, count(*), sum(${integer}), grouping(flag) FROM ${table} WHERE ${p} GROUP BY ROLLUP (proto, flag)
SELECT proto, tenant, count(DISTINCT grade) FROM ${table} WHERE ${p} GROUP BY GROUPING SETS ((proto), (tenant), ())
SELECT proto, sum(size), sum(sum(size)) OVER (), rank() OVER (ORDER BY count(*)) FROM ${table} WHERE ${p} GROUP BY 1 ORDER BY 1 LIMIT 2
SELECT DISTINCT count(*) > 100 FROM ${table} WHERE ${p} GROUP BY grade
SELECT 1, 'a', count(*) FROM ${table} WHERE ${p} GROUP BY 1, 2
SELECT count(*), count(NULL), sum(1), max(2), count(DISTINCT 3) FROM ${table} WHERE ${p} HAVING count(*) ${op} ${n}
SELECT proto, count_if(${p}), bool_or(flag), quantile_disc(${integer}, 0.9), arg_max(size, id), bit_or(u16) FROM ${table} GROUP BY 1
SELECT tenant, sum(CASE WHEN ${p} THEN size END), sum(${p2}::INTEGER), count(DISTINCT (proto, flag)) FROM ${table} GROUP BY 1
SELECT CASE proto WHEN 6 THEN 'tcp' WHEN 17 THEN 'udp' WHEN NULL THEN 'none' ELSE tenant END, count(*) FROM ${table} WHERE ${p} GROUP BY 1
SELECT count(*), count(k), max(n), sum(n * n) FROM (SELECT ${any} AS k, count(*) AS n FROM ${table} WHERE ${p} GROUP BY 1)
SELECT k, max(total) FROM (SELECT ${category} AS k, ${bucket} AS b, sum(size) AS total FROM ${table} WHERE ${window} GROUP BY 1, 2) GROUP BY 1
SELECT k, count(*), sum(w) FROM (SELECT ${category} AS k, ${whole} AS w FROM ${table} WHERE ${p}) WHERE w ${op} ${n} GROUP BY 1

-- Subqueries, unions and joins
SELECT count(*), sum(id) FROM ${table} WHERE ${field} ${op} (SELECT ${extreme}(${field}) FROM shards WHERE id % 50 = 1 AND ${p})
SELECT count(*), sum(id) FROM ${table} WHERE ${p} OR ${integer} ${not} IN (SELECT ${integer2} FROM tenants WHERE ${p2})
SELECT count(*), sum(id) FROM ${table} WHERE (${field} IN (SELECT ${field} FROM tenants WHERE ${p})) IS ${not} NULL
SELECT count(*), sum(id) FROM ${table} WHERE ${not} i16 > ALL (SELECT grade FROM tenants WHERE ${p})
SELECT count(*), sum(id) FROM ${table} WHERE (proto, shard) IN (SELECT proto, shard FROM tenants WHERE ${p})
SELECT count(*), sum(id) FROM ${table} WHERE v4 ${not} IN (SELECT v4 FROM ${table} WHERE ${p} GROUP BY 1 ORDER BY sum(size) DESC, 1 LIMIT 5)
SELECT id, (SELECT count(*) FROM ${table} b WHERE b.proto = a.proto AND ${b.p}) FROM tenants a WHERE ${a.p}
SELECT a.id, b.id FROM tenants a, LATERAL (SELECT id FROM shards b WHERE b.grade = a.grade AND ${b.p} ORDER BY id LIMIT 1) b WHERE ${a.p}
SELECT count(*), sum(id) FROM (SELECT * FROM ${table} WHERE ${p} UNION ALL SELECT * FROM shards) WHERE ${p2}
SELECT ${category} FROM ${table} WHERE ${p} EXCEPT SELECT ${category} FROM tenants WHERE ${p2}
(SELECT id FROM ${table} WHERE ${p} ORDER BY id LIMIT 3) UNION ALL SELECT id FROM tenants WHERE ${p2} ORDER BY 1 ${order} LIMIT 9
WITH c AS (SELECT * FROM ${table} WHERE ${p}) SELECT count(*), sum(id) FROM c WHERE ${p2} UNION ALL SELECT count(*), sum(id) FROM c
WITH c AS (SELECT * FROM ${table} WHERE ${p}), d AS (SELECT * FROM c WHERE ${p2}) SELECT ${category}, count(*) FROM d WHERE ${p3} GROUP BY 1
SELECT count(*), sum(a.id), sum(b.id) FROM ${table} a ${side} JOIN tenants b USING (u16) WHERE u16 ${op} ${n} AND ${b.p}
SELECT count(*), sum(a.id) FROM ${table} a ${side} JOIN (SELECT *, 1 AS one FROM tenants WHERE ${p}) b ON a.label = b.label WHERE one IS ${not} NULL
SELECT count(*), sum(a.id) FROM ${table} a, tenants b WHERE a.i16 = b.i16 AND (${a.p} OR ${b.p}) AND ${a.p2}
SELECT count(*), sum(a.id) FROM ${table} a SEMI JOIN tenants b ON a.${field} = b.${field} AND ${a.p} AND ${b.p}
SELECT count(*), sum(a.id) FROM ${table} a ANTI JOIN tenants b ON a.${field} = b.${field} AND ${a.p} AND ${b.p}
SELECT count(*), sum(a.id) FROM shards a JOIN tenants b ON a.${field} IS NOT DISTINCT FROM b.${field} WHERE ${b.p}
SELECT count(*), sum(b.id) FROM tenants a ASOF JOIN ${table} b ON a.id >= b.id WHERE ${b.p}
SELECT count(*), sum(c.id) FROM tenants a ${side} JOIN shards b ON a.u16 = b.u16 AND a.id % 5 = 0 ${side2} JOIN tenants c ON c.id % 997 = b.id % 997 AND ${a.p} WHERE ${b.p}
SELECT name, count(*), sum(size) FROM ${table} ${side} JOIN (VALUES (6, 'tcp'), (6, 'again'), (17, 'udp'), (300, 'none')) v(number, name) ON proto = number WHERE ${p} GROUP BY 1

-- Addresses, wherever they go
SELECT count(*) FROM (SELECT coalesce(ip, v4) AS a, CASE WHEN flag THEN router ELSE ${address} END AS b FROM ${table}) WHERE a ${op} ${ip} AND b ${op2} ${ip2}
SELECT least(${address}, ${address2}) AS a, greatest(${address}, ${address2}) AS b, count(*) AS n FROM ${table} WHERE ${p} GROUP BY 1, 2 ORDER BY n DESC, a, b LIMIT 5
SELECT if(${p}, ${address}, ${address2}) AS a, count(*) AS n FROM ${table} GROUP BY 1 ORDER BY n DESC, a LIMIT 3
SELECT ${category}, count_if(${p}), countif(flag) FILTER (${p2}), bool_or(${p2}), bool_and(${p}), sum(if(${p}, id, 0)) FROM ${table} GROUP BY 1
SELECT lower(label), count_if(${p}), bool_or(flag), bool_and(${p2}) FROM ${table} WHERE ${window} GROUP BY 1
SELECT proto, least(min(v4), max(ip)), greatest(max(router), min(v4)) FROM ${table} WHERE ${p} GROUP BY 1 HAVING ${extreme}(${address}) ${op} ${ip}
SELECT id, lag(${address}) OVER (ORDER BY id), nullif(router, ${ip}) FROM tenants WHERE ${p}
SELECT * FROM (SELECT v4 AS a FROM shards WHERE ${p} UNION SELECT ip FROM tenants) WHERE a ${not} BETWEEN ${ip} AND ${ip2}
SELECT count(*) FROM shards a JOIN tenants b ON ${a.address} BETWEEN b.router AND b.ip WHERE b.id % 9 = 0 AND ${a.p}

-- Calendar periods, which become bounds on the time.
SELECT count(*) FROM ${table} WHERE ${calendar}
SELECT ${calendar}, ${calendar2}, count(*) FROM ${table} WHERE ${not} (${calendar3}) GROUP BY ALL

-- Parts of a time, and times as text.
SELECT ${part}, ${part2}, count(*), count(DISTINCT ${category}) FROM ${table} WHERE ${window} GROUP BY 1, 2
SELECT ${part}, min(seen::DATE) AS first, count(*) FROM ${table} WHERE hour(seen) ${op} ${n} GROUP BY 1 HAVING first > '2000-01-01'

-- Aggregates that need each value only once.
SELECT ${category}, ${extreme}(label), bit_and(i16) FILTER (${p}), approx_count_distinct(tenant), sum(size) FROM ${table} WHERE ${p2} GROUP BY ALL
SELECT ${extreme}(lower(label)), sum(DISTINCT grade), count(DISTINCT proto), count(*) FROM ${table} WHERE ${p}
SELECT tenant AS label, count(*) FROM ${table} WHERE ${p} GROUP BY tenant HAVING ${extreme}(label) ${op} tenant

-- The rows at one end of each key.
SELECT id FROM ${table} WHERE ${p} QUALIFY rank() OVER (PARTITION BY ${category} ORDER BY ${field} ${order}) = 1 AND id % 5 = 0
SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY ${bucket} ORDER BY ${whole} ${order}, id) AS n FROM ${table} WHERE ${p}) WHERE n <= 1
SELECT ${category}, arg_${extreme}(${field}, id), ${extreme}_by(${any}, id), ${extreme2}(id) FROM ${table} WHERE ${p} GROUP BY 1
SELECT proto, flag, arg_${extreme}(${field}, -id) FROM ${table} WHERE ${p} GROUP BY ROLLUP (proto, flag)
SELECT ${extreme}(${integer} * 8.0 / ${integer2}), ${extreme}(${whole} / (100.000 * ${integer})) FROM ${table} WHERE ${p}
