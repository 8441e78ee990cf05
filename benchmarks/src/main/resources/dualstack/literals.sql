-- The addresses of the flow queries on flows of both families, in each engine's form. Other literals are the same.

-- literals: host, duckdb_host, questdb_host
-- An outside host that sends about one flow in 80,000, by its IPv6 address in every fifth variant.
SELECT for_hdstore(ip), for_duckdb(ip), for_questdb(ip)
FROM (SELECT packed(CASE WHEN place % 5 = 2 THEN as_ipv6(host) ELSE mapped(host) END) AS ip, place
      FROM (SELECT public_address(rank) AS host, row_number() OVER (ORDER BY hash(rank, ${seed})) AS place
            FROM range(2500, 3300) t(rank)))
ORDER BY place LIMIT ${variants};

-- literals: threats, duckdb_threats, questdb_threats
-- Forty outside hosts of either family that are hardly ever seen. QuestDB first tests the halves, which it compiles.
SELECT string_agg(for_hdstore(ip), ', ' ORDER BY ip), string_agg(for_duckdb(ip), ', ' ORDER BY ip),
       format('ip_src IN ({}) AND ({})', string_agg(DISTINCT lower_half(ip)::VARCHAR, ', '),
              string_agg(for_questdb(ip), ' OR ' ORDER BY ip))
FROM (SELECT ip, row_number() OVER (ORDER BY hash(ip, ${seed})) - 1 AS place
      FROM (SELECT DISTINCT ip_src AS ip FROM ipflow
            WHERE hash(timestamp, port_src, ip_dst) % greatest(1, ${rows} // 100000) = 0 AND as_src <> 64512
              AND ip_src NOT IN (SELECT unnest([packed(mapped(host)), packed(as_ipv6(host))])
                                 FROM (SELECT public_address(rank) AS host FROM range(300000) t(rank)))))
WHERE place < 40 * ${variants} GROUP BY place // 40 ORDER BY place // 40;
