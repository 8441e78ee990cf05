-- Ten more questions from network and security engineers.

-- query: host_history (search)
SELECT timestamp, ip_src, ip_dst, port_src, port_dst, proto, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND (ip_src = '${workstation_text}' OR ip_dst = '${workstation_text}')
ORDER BY 1, 2, 3, 4, 5, 6, 7;
-- dialect: duckdb
SELECT timestamp, ip_src, ip_dst, port_src, port_dst, proto, bytes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} AND (ip_src = ${workstation} OR ip_dst = ${workstation})
ORDER BY 1, 2, 3, 4, 5, 6, 7;

-- query: who_was_it (search)
SELECT timestamp, ip_src, port_dst, bytes FROM ipflow
WHERE timestamp BETWEEN ${seen_at} - 900 AND ${seen_at} + 900 AND ip_dst = ${seen_address} AND port_src = ${seen_port}
ORDER BY 1, 2, 3, 4;

-- query: percentile_95 (dashboard)
SELECT if_out, quantile_disc(total * 8 / 300, 0.95) AS bits_a_second FROM (
  SELECT if_out, timestamp // 300 AS bucket, sum(bytes) AS total FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1, 2) t GROUP BY 1 ORDER BY 1;

-- query: silent_exporters (dashboard)
SELECT exporter, count(*) AS flows, min(timestamp) AS first_seen, max(timestamp) AS last_seen,
       count(DISTINCT timestamp // 60) AS active_minutes FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1 ORDER BY 1;

-- query: attack_targets (scan)
SELECT ip_dst, port_dst, tcp_flags, sum(packets) / 60 AS packets_a_second, sum(bytes) * 8 / 60 AS bits_a_second FROM ipflow
WHERE timestamp >= ${moment} AND timestamp < ${minute_later} GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3 LIMIT 20;

-- query: top_networks (scan)
SELECT network(ip_src, 24) AS source, sum(bytes) AS total, count(*) AS flows FROM ipflow
WHERE timestamp >= ${hour_from} AND timestamp < ${hour_to} AND NOT in_network(ip_src, '10.0.0.0/8')
GROUP BY 1 ORDER BY 2 DESC, 3 DESC LIMIT 10;
-- dialect: duckdb
SELECT ip_src & 4294967040 AS source, sum(bytes) AS total, count(*) AS flows FROM ipflow
WHERE timestamp >= ${hour_from} AND timestamp < ${hour_to} AND ip_src NOT BETWEEN 167772160 AND 184549375
GROUP BY 1 ORDER BY 2 DESC, 3 DESC LIMIT 10;

-- query: as_matrix (scan)
SELECT as_src, as_dst, sum(bytes) AS total, sum(packets) AS packet_total FROM ipflow
WHERE timestamp >= ${from} AND timestamp < ${to} GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 25;

-- query: what_changed (scan)
SELECT proto, port_dst,
       coalesce(sum(bytes) FILTER (WHERE timestamp >= ${hour_from}), 0)
         - coalesce(sum(bytes) FILTER (WHERE timestamp < ${earlier_to}), 0) AS growth FROM ipflow
WHERE timestamp >= ${earlier_from} AND timestamp < ${hour_to} AND port_dst < 10000
GROUP BY 1, 2 ORDER BY abs(growth) DESC, 1, 2 LIMIT 10;

-- query: scanners (scan)
SELECT ip_src, count(DISTINCT ip_dst) AS hosts, count(DISTINCT port_dst) AS ports FROM ipflow
WHERE timestamp >= ${hour_from} AND timestamp < ${hour_to} AND proto = 6 AND packets <= 3 AND tcp_flags & 2 <> 0
GROUP BY 1 HAVING count(*) >= 5 ORDER BY 2 DESC, 3 DESC, 1 LIMIT 20;

-- query: uploaders (scan)
WITH sent AS (
  SELECT ip_src AS host, sum(bytes) AS up FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} AND in_network(ip_src, '10.0.0.0/8') GROUP BY 1
), received AS (
  SELECT ip_dst AS host, sum(bytes) AS down FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} AND in_network(ip_dst, '10.0.0.0/8') GROUP BY 1
)
SELECT host, up, down FROM sent JOIN received USING (host) WHERE up > 10 * down ORDER BY 2 DESC, 1 LIMIT 20;
-- dialect: duckdb
WITH sent AS (
  SELECT ip_src AS host, sum(bytes) AS up FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_src BETWEEN 167772160 AND 184549375 GROUP BY 1
), received AS (
  SELECT ip_dst AS host, sum(bytes) AS down FROM ipflow
  WHERE timestamp >= ${from} AND timestamp < ${to} AND ip_dst BETWEEN 167772160 AND 184549375 GROUP BY 1
)
SELECT host, up, down FROM sent JOIN received USING (host) WHERE up > 10 * down ORDER BY 2 DESC, 1 LIMIT 20;
