-- columns are named as DuckDB names them
SELECT port + 1, -tag, 'x', 1.50, sum(Bytes), count(*), port::TEXT, (SELECT max(id) FROM logs), 1 IN (1) FROM flows GROUP BY port, tag;

-- names inside a subquery
SELECT "sum(bytes)", "(port // 2)" FROM (SELECT port // 2, sum(bytes) FROM flows GROUP BY 1);

-- stars and their relatives
SELECT * EXCLUDE (path) REPLACE (id + 1 AS id), COLUMNS('^sta') + 1, #2 FROM logs WHERE id < 5;

-- an aggregate of COLUMNS
SELECT max(COLUMNS('p.*')) FROM flows;

-- a table as a struct
SELECT to_json(t)::VARCHAR FROM (SELECT id, port FROM flows WHERE id < 3) t;

-- a dataset as a struct
SELECT l.status, (l).path FROM logs l WHERE id < 3;

-- renamed columns
SELECT b, a FROM flows f(a, b) WHERE b < 3;

-- a schema before the name
--= SELECT id FROM flows WHERE port = 22
--+ Filter: port IN {22}
SELECT public.flows.id FROM hd.public.flows WHERE port = 22;

-- calls written as methods, and lambdas
SELECT tag.abs(), list_transform([1, 2], lambda port: port + id) FROM flows WHERE id < 5;

-- set operations
SELECT port FROM flows INTERSECT SELECT port FROM threats UNION ALL SELECT status FROM logs WHERE id < 3 ORDER BY 1;

-- a recursive CTE scans again in each step
WITH RECURSIVE walk(n) AS (SELECT 0::BIGINT UNION SELECT n + packets FROM walk JOIN flows ON id = n WHERE n < 500)
FROM walk;

-- a recursive CTE aggregates again in each step
WITH RECURSIVE walk(n) AS (SELECT 0 UNION SELECT n + 1 FROM walk WHERE n < (SELECT count(DISTINCT proto) FROM flows))
FROM walk;

-- lateral joins and EXISTS
SELECT label, n FROM threats t, LATERAL (SELECT count(*) AS n FROM flows f WHERE f.port = t.port)
WHERE EXISTS (SELECT 1 FROM logs WHERE id = t.port);

-- a natural join
SELECT count(*) FROM flows NATURAL JOIN threats;

-- windows
SELECT id, sum(packets) OVER w, lag(port) OVER w FROM flows WHERE id < 50 WINDOW w AS (PARTITION BY proto ORDER BY id);

-- a pivot
FROM (SELECT proto, tag, packets FROM flows) PIVOT (sum(packets) FOR proto IN (6, 17));

-- table functions
SELECT * FROM range(3) r, unnest([1, 2]) u, generate_series(1, 2) g;

-- other result types
SELECT 1.25::DECIMAL(4, 2), 1.5::DECIMAL(9, 1), 2.5::DECIMAL(18, 3), -1e30::DECIMAL(38, 2), DATE '1969-01-02', TIME '12:00:01.5',
  TIMESTAMP '2020-01-01 00:00:01', INTERVAL '-1 month 2 days -3 seconds', 'f0000000-0000-0000-0000-000000000001'::UUID,
  [[1, NULL], NULL, []], ['a long string in a list', NULL];

-- narrow and unsigned integers
--= SELECT -1, 255, 65535, 4294967295, 18446744073709551615, '340282366920938463463374607431768211455', NULL, 'b', [1, 2]
SELECT (-1)::TINYINT, 255::UTINYINT, 65535::USMALLINT, 4294967295::UINTEGER, 18446744073709551615::UBIGINT,
  340282366920938463463374607431768211455::UHUGEINT, NULL, 'b'::ENUM('a', 'b'), array_value(1, 2);

-- many rows
SELECT range, range::VARCHAR || ' is long enough to need the heap' FROM range(10000) ORDER BY 1;

-- SUMMARIZE
SELECT column_name, min, max, count FROM (SUMMARIZE SELECT port, tag FROM flows);

-- DESCRIBE
--= VALUES ('added', 'BIGINT'), ('ip', 'INET'), ('port', 'INTEGER'), ('label', 'VARCHAR')
SELECT column_name, column_type FROM (DESCRIBE threats);

-- information_schema.tables
--= VALUES ('public', 'flows'), ('public', 'logs'), ('public', 'threats')
SELECT table_schema, table_name FROM information_schema.tables;

-- information_schema.columns
--= VALUES ('added', 'bigint', 'NO'), ('ip', 'inet', 'NO'), ('port', 'integer', 'YES'), ('label', 'text', 'NO')
SELECT column_name, data_type, is_nullable FROM information_schema.columns WHERE table_name = 'threats' ORDER BY ordinal_position;

-- functions whose size is checked keep their meaning
SELECT repeat('ab', tag), repeat([1], 2), range(3), range(id, 3), generate_series(5, 1, -2), lpad(port::TEXT, 6, '0'),
  list_resize([1], 2, 7), bitstring('1', 3)::TEXT, generate_subscripts([4, 5], 1),
  len(range(DATE '2026-01-01', DATE '2026-01-03', INTERVAL 1 HOUR)) FROM flows WHERE id < 5;
