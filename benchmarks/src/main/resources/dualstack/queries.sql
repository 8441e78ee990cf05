-- The flow queries that differ on the built-in flow schema, where addresses are of both families and a protocol has a label.

-- query: one_host (search)
SELECT timestamp, ip_dst, port_dst, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src = ${host} ORDER BY 1, 2, 3, 4;
-- dialect: duckdb
SELECT timestamp, ip_dst, port_dst, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src = ${duckdb_host} ORDER BY 1, 2, 3, 4;
-- dialect: questdb
SELECT ts, ip_dst_high, ip_dst, port_dst, bytes FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND ${questdb_host} ORDER BY 1, 2, 3, 4, 5;

-- query: threat_list (search)
SELECT ip_src, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src IN (${threats}) GROUP BY 1 ORDER BY 1;
-- dialect: duckdb
SELECT ip_src, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src IN (${duckdb_threats}) GROUP BY 1 ORDER BY 1;
-- dialect: questdb
SELECT ip_src_high, ip_src, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND ${questdb_threats} GROUP BY 1, 2 ORDER BY 1, 2;

-- query: elephants (search)
-- dialect: questdb
SELECT ts, ip_src_high, ip_src, ip_dst_high, ip_dst, bytes FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND bytes > ${elephant} ORDER BY 6 DESC, 1, 2, 3, 4, 5;

-- query: latest_ssh (search)
-- dialect: questdb
SELECT ts, ip_src_high, ip_src, ip_dst_high, ip_dst, bytes FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND port_dst = 22 AND ts >= (
  SELECT min(ts) FROM (
    SELECT ts FROM ipflow WHERE ts >= ${from}000000 AND ts < ${to}000000 AND port_dst = 22 ORDER BY ts DESC LIMIT 100))
ORDER BY 1 DESC, 2, 3, 4, 5, 6 LIMIT 100;

-- query: per_protocol (dashboard)
-- dialect: duckdb
SELECT bucket, CASE proto WHEN 1 THEN 'icmp' WHEN 6 THEN 'tcp' WHEN 17 THEN 'udp' ELSE 'ipv6-icmp' END, flows, total FROM (
  SELECT timestamp - timestamp % 300 AS bucket, proto, count(*) AS flows, sum(bytes) AS total FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1, 2) ORDER BY 1, 2;
-- dialect: questdb
SELECT ts, CASE WHEN proto = 1 THEN 'icmp' WHEN proto = 6 THEN 'tcp' WHEN proto = 17 THEN 'udp' ELSE 'ipv6-icmp' END AS label,
       flows, total FROM (
  SELECT ts, proto, count(*) AS flows, sum(bytes) AS total FROM ipflow
  WHERE ts >= ${from}000000 AND ts < ${to}000000 SAMPLE BY 5m) ORDER BY 1, 2;

-- query: top_talkers (scan)
-- dialect: questdb
SELECT ip_src_high, ip_src, sum(bytes) AS total FROM ipflow
WHERE ts > ${hour_from}000000 AND ts < ${hour_to}000000 GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10;

-- query: subnet_peers (scan)
-- dialect: duckdb
SELECT as_dst, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to}
  AND ip_src BETWEEN (281470681743360 + ${subnet_first})::UHUGEINT AND (281470681743360 + ${subnet_last})::UHUGEINT
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
-- dialect: questdb
SELECT as_dst, sum(bytes) AS total FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND ip_src >= ${subnet_first} AND ip_src <= ${subnet_last} AND ip_src_high = 0
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

-- query: probed_hosts (scan)
-- dialect: questdb
SELECT ip_dst_high, ip_dst, count(*) AS sources FROM (
  SELECT ip_dst_high, ip_dst, ip_src_high, ip_src, count(*) FROM ipflow
  WHERE ts >= ${from}000000 AND ts < ${to}000000 AND tcp_flags = 2 GROUP BY 1, 2, 3, 4)
GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10;

-- query: conversations (scan)
-- dialect: questdb
SELECT ip_src_high, ip_src, ip_dst_high, ip_dst, sum(bytes) AS total FROM ipflow
WHERE ts >= ${hour_from}000000 AND ts < ${hour_to}000000 GROUP BY 1, 2, 3, 4 ORDER BY 5 DESC, 1, 2, 3, 4 LIMIT 10;
