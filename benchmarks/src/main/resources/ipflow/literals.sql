-- The literals of the flow queries. Each statement gives one row for each variant of a query.
-- The data starts at ${start} and spans ${seconds}; a ${step} is one minute of six hours.

-- literals: from, to
-- The whole span, give or take ten steps at either end.
SELECT ${start} + (i // 20 - 10) * ${step}, ${start} + ${seconds} + (i % 20 - 10) * ${step}
FROM range(400) t(i) ORDER BY hash(i, ${seed}) LIMIT ${variants};

-- literals: ragged_from, ragged_to
-- Most of the span, cut in the middle of a batch at both ends.
SELECT ${start} + 7 * ${step} + 1 + hash(i, ${seed}, 1) % 58,
       ${start} + ${seconds} - (20 + i % 12) * ${step} + 1 + hash(i, ${seed}, 2) % 58
FROM range(${variants}) t(i);

-- literals: hour_from, hour_to, earlier_from, earlier_to
-- A sixth of the span, and the sixth before it.
SELECT ${start} + i * ${step}, ${start} + (i + 60) * ${step}, ${start} + (i - 60) * ${step}, ${start} + i * ${step}
FROM range(60, 300) t(i) ORDER BY hash(i, ${seed}) LIMIT ${variants};

-- literals: moment, minute_later, ten_minutes_later
SELECT ${start} + i * ${step}, ${start} + (i + 1) * ${step}, ${start} + (i + 10) * ${step}
FROM range(350) t(i) ORDER BY hash(i, ${seed}) LIMIT ${variants};

-- literals: host
-- An outside host that sends about one flow in 80,000.
SELECT ip_src FROM ipflow
WHERE timestamp BETWEEN ${start} + 10 * ${step} AND ${start} + ${seconds} - 11 * ${step}
  AND ip_src IN (SELECT public_address(rank) FROM range(2500, 3300) t(rank))
GROUP BY 1 ORDER BY hash(ip_src, ${seed}) LIMIT ${variants};

-- literals: threats
-- Forty outside hosts that are hardly ever seen.
SELECT string_agg(ip_src::VARCHAR, ', ' ORDER BY ip_src)
FROM (SELECT ip_src, row_number() OVER (ORDER BY hash(ip_src, ${seed})) - 1 AS place
      FROM (SELECT DISTINCT ip_src FROM ipflow
            WHERE hash(timestamp, port_src, ip_dst) % greatest(1, ${rows} // 100000) = 0 AND as_src <> 64512
              AND ip_src NOT IN (SELECT public_address(rank) FROM range(300000) t(rank))))
WHERE place < 40 * ${variants} GROUP BY place // 40 ORDER BY place // 40;

-- literals: elephant
-- A size that 8 to 23 flows exceed.
SELECT bytes - 1 FROM (SELECT bytes FROM ipflow ORDER BY 1 DESC LIMIT 16 OFFSET 7) ORDER BY hash(bytes, ${seed});

-- literals: subnet_first, subnet_last
-- 10.0.3.0/24, 10.0.4.0/24 or 10.0.5.0/24.
SELECT 167772160 + 256 * i, 167772160 + 256 * i + 255 FROM range(3, 6) t(i);

-- literals: workstation, workstation_text
-- An inside host that takes part in about one flow in 300,000.
SELECT ip_src, format('10.0.{}.{}', (ip_src >> 8) & 255, ip_src & 255) FROM ipflow
WHERE timestamp BETWEEN ${start} + 10 * ${step} AND ${start} + ${seconds} - 11 * ${step}
  AND ip_src BETWEEN 167772160 + 25000 AND 167772160 + 30000
GROUP BY 1 ORDER BY hash(ip_src, ${seed}) LIMIT ${variants};

-- literals: seen_at, seen_address, seen_port
-- The far end of some outgoing flow.
SELECT timestamp, ip_dst, port_src FROM ipflow WHERE as_src = 64512 AND proto = 6
ORDER BY hash(timestamp, ip_dst, port_src, ${seed}) LIMIT ${variants};
