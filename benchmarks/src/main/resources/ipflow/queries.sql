-- Fifteen questions that people ask of flow data. Addresses and protocols are integers, so that any engine
-- takes them. A "dialect" section is the query above it for one engine; literals.sql fills in each ${name}.

-- query: one_host (search)
SELECT timestamp, ip_dst, port_dst, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src = ${host} ORDER BY 1, 2, 3, 4;
-- dialect: questdb
SELECT ts, ip_dst, port_dst, bytes FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND ip_src = ${host} ORDER BY 1, 2, 3, 4;

-- query: threat_list (search)
SELECT ip_src, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src IN (${threats}) GROUP BY 1 ORDER BY 1;
-- dialect: questdb
SELECT ip_src, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND ip_src IN (${threats}) GROUP BY 1 ORDER BY 1;

-- query: elephants (search)
SELECT timestamp, ip_src, ip_dst, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND bytes > ${elephant} ORDER BY 4 DESC, 1, 2, 3;
-- dialect: questdb
SELECT ts, ip_src, ip_dst, bytes FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND bytes > ${elephant} ORDER BY 4 DESC, 1, 2, 3;

-- query: latest_ssh (search)
SELECT timestamp, ip_src, ip_dst, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND port_dst = 22 ORDER BY 1 DESC, 2, 3, 4 LIMIT 100;
-- dialect: questdb
-- It scans backwards only for a sort by time alone, so such a sort finds the window first.
SELECT ts, ip_src, ip_dst, bytes FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND port_dst = 22 AND ts >= (
  SELECT min(ts) FROM (
    SELECT ts FROM ipflow WHERE ts >= ${from}000000 AND ts < ${to}000000 AND port_dst = 22 ORDER BY ts DESC LIMIT 100))
ORDER BY 1 DESC, 2, 3, 4 LIMIT 100;

-- query: window_total (dashboard)
SELECT count(*) AS flows, sum(bytes) AS total, sum(packets) AS packet_total FROM ipflow
WHERE timestamp > ${ragged_from} AND timestamp < ${ragged_to};
-- dialect: questdb
SELECT count(*) AS flows, sum(bytes) AS total, sum(packets) AS packet_total FROM ipflow
WHERE ts > ${ragged_from}000000 AND ts < ${ragged_to}000000;

-- query: per_minute (dashboard)
SELECT timestamp - timestamp % 60 AS bucket, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1 ORDER BY 1;
-- dialect: questdb
SELECT ts, sum(bytes) AS total FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 SAMPLE BY 1m;

-- query: per_protocol (dashboard)
SELECT timestamp - timestamp % 300 AS bucket, proto, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1, 2 ORDER BY 1, 2;
-- dialect: questdb
SELECT ts, proto, count(*) AS flows, sum(bytes) AS total FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 SAMPLE BY 5m ORDER BY 1, 2;

-- query: peak_per_interface (dashboard)
SELECT if_in, max(total) AS peak FROM (
  SELECT if_in, timestamp - timestamp % 300 AS bucket, sum(bytes) AS total FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1, 2) t GROUP BY 1 ORDER BY 1;
-- dialect: questdb
SELECT if_in, max(total) AS peak FROM (
  SELECT ts, if_in, sum(bytes) AS total FROM ipflow
  WHERE ts >= ${from}000000 AND ts < ${to}000000 SAMPLE BY 5m) GROUP BY 1 ORDER BY 1;

-- query: top_talkers (scan)
SELECT ip_src, sum(bytes) AS total FROM ipflow
WHERE timestamp > ${hour_from} AND timestamp < ${hour_to} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
-- dialect: questdb
SELECT ip_src, sum(bytes) AS total FROM ipflow
WHERE ts > ${hour_from}000000 AND ts < ${hour_to}000000 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

-- query: top_tcp_ports (scan)
SELECT port_dst, sum(bytes) AS total, count(*) AS flows FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND proto = 6 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
-- dialect: questdb
SELECT port_dst, sum(bytes) AS total, count(*) AS flows FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND proto = 6 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

-- query: subnet_peers (scan)
SELECT as_dst, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src BETWEEN ${subnet_first} AND ${subnet_last}
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
-- dialect: questdb
SELECT as_dst, sum(bytes) AS total FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND ip_src >= ${subnet_first} AND ip_src <= ${subnet_last}
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

-- query: probed_hosts (scan)
SELECT ip_dst, count(DISTINCT ip_src) AS sources FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND tcp_flags = 2 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
-- dialect: questdb
SELECT ip_dst, count_distinct(ip_src) AS sources FROM ipflow
WHERE ts >= ${from}000000 AND ts < ${to}000000 AND tcp_flags = 2 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

-- query: conversations (scan)
SELECT ip_src, ip_dst, sum(bytes) AS total FROM ipflow
WHERE timestamp >= ${hour_from} AND timestamp < ${hour_to} GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10;
-- dialect: questdb
SELECT ip_src, ip_dst, sum(bytes) AS total FROM ipflow
WHERE ts >= ${hour_from}000000 AND ts < ${hour_to}000000 GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10;

-- query: packet_sizes (scan)
SELECT CASE WHEN bytes / packets < 100 THEN 'small' WHEN bytes / packets < 1000 THEN 'medium' ELSE 'large' END AS size,
       count(*) AS flows, sum(duration_ms) AS busy FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1 ORDER BY 1;
-- dialect: questdb
-- It groups by a number faster than by text.
SELECT CASE WHEN k = 0 THEN 'small' WHEN k = 1 THEN 'medium' ELSE 'large' END AS size, flows, busy FROM (
  SELECT CASE WHEN bytes / packets < 100 THEN 0 WHEN bytes / packets < 1000 THEN 1 ELSE 2 END AS k,
         count(*) AS flows, sum(duration_ms) AS busy FROM ipflow
  WHERE ts >= ${from}000000 AND ts < ${to}000000 GROUP BY 1) ORDER BY 1;

-- query: ten_minutes (export)
SELECT * FROM ipflow WHERE timestamp >= ${moment} AND timestamp < ${ten_minutes_later};
-- dialect: questdb
SELECT ts::long / 1000000, ip_src, ip_dst, port_src, port_dst, proto, tcp_flags, bytes, packets, duration_ms,
       as_src, as_dst, exporter, if_in, if_out
FROM ipflow WHERE ts >= ${moment}000000 AND ts < ${ten_minutes_later}000000;
