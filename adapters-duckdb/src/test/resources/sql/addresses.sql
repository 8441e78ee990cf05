-- both families are shown as addresses
--+ Answered by the scan alone
SELECT * FROM flows WHERE id < 20;

-- an integer below 2^32 is IPv4
--= SELECT id FROM flows WHERE src = '10.0.0.1' AND dst IN ('10.0.0.1', '192.168.0.1')
--- Not pushed down
SELECT id FROM flows WHERE src = 167772161 AND dst IN (167772161, 3232235521);

-- a range of integers against an address
--= SELECT id FROM flows WHERE num(src) BETWEEN 167772161 AND 167772400
--+ Filter: src IN {[10.0.0.1..10.0.0.240]}
SELECT id FROM flows WHERE src BETWEEN 167772161 AND 167772400;

-- addresses compare as numbers and not as text
--= SELECT id FROM flows WHERE src = '9.9.9.9'
SELECT id FROM flows WHERE src BETWEEN '2.0.0.0' AND '10.0.0.0';

-- an IPv6 literal against an ipv4 field
--= SELECT count(*) FROM flows
SELECT count(*) FROM flows WHERE src < '2001:db8::' AND src > '::2' AND src NOT IN ('fe80::1');

-- an address literal against a wide integer
--= SELECT id FROM flows WHERE asn = 167772161 OR asn IN (3232235521, 0)
--- Not pushed down
SELECT id FROM flows WHERE asn = '10.0.0.1' OR asn IN ('192.168.0.1', 0);

-- an address literal against a computed integer
--= SELECT 1
SELECT 1 FROM (SELECT max(asn) AS most FROM flows) WHERE '192.168.0.1' = most;

-- a string stays a string
--+ Filter: path IN {('10.0.0.1'..)}
SELECT path, count(*) FROM logs WHERE path > '10.0.0.1' GROUP BY 1;

-- a string stays a string in a subquery
SELECT count(*) FROM (SELECT max(path) AS p FROM logs GROUP BY id) WHERE p > '10.0.0.1';

-- min and max
--= SELECT '9.9.9.9', '192.168.0.1', '::2', 'fe80::1'
SELECT min(src), max(src), min(dst), max(dst) FROM flows;

-- through a subquery, min and CASE
--= SELECT DISTINCT proto, '9.9.9.9' FROM flows WHERE proto <> 6
SELECT proto, a FROM (
  SELECT proto, CASE WHEN proto = 6 THEN '200.0.0.1' ELSE min(src) END AS a FROM flows GROUP BY 1)
WHERE a < '10.0.0.0';

-- bounds on a renamed address
--= SELECT count(*) FROM flows WHERE src LIKE '10.0.0.%'
SELECT count(*) FROM (SELECT list(src)[1] FROM flows GROUP BY id) t(a) WHERE a > 167772160 AND a < '10.0.1.0';

-- bounds in HAVING and on an alias
--= SELECT src, src FROM flows WHERE src LIKE '10.0.0.%' GROUP BY 1
SELECT src, max(src) AS most FROM flows GROUP BY 1 HAVING most >= '10.0.0.0' AND most < '10.0.1.0' AND src BETWEEN 1 AND '11.0.0.0';

-- a string stays a string under an aggregate and an alias
SELECT status, max(path) AS bytes FROM logs WHERE path < 'A' GROUP BY 1 HAVING max(path) > '10.0.0.1' AND bytes = '9.9.9.9';

-- ordering
--= SELECT dst FROM (SELECT DISTINCT dst FROM flows) ORDER BY place(dst) DESC NULLS LAST
--+ Answered by the scan alone
SELECT DISTINCT dst FROM flows ORDER BY dst DESC;

-- casts to text and to integers
--= SELECT src, dst || '!', num(src), src LIKE '10.%' FROM flows WHERE id < 30
SELECT src::VARCHAR, dst || '!', src::BIGINT, CAST(src AS TEXT) LIKE '10.%' FROM flows WHERE id < 30;

-- a cast that may fail
--= SELECT CASE WHEN path IN ('10.0.0.1', '9.9.9.9') THEN path END, count(*) FROM logs GROUP BY 1
SELECT TRY_CAST(path AS INET), count(*) FROM logs GROUP BY 1;

-- an ipv4 field joins an ipv6 field
--+ Filter: dst IN {9.9.9.9, 10.0.0.1, 192.168.0.1}
SELECT label, count(*) FROM flows JOIN threats ON dst = ip GROUP BY 1;

-- two fields compare
--= SELECT id FROM flows WHERE place(src) < place(dst)
SELECT id FROM flows WHERE src < dst;

-- a list of text in VALUES
--+ Filter: src IN {9.9.9.9, 10.0.1.7}
SELECT count(*) FROM flows WHERE src IN (SELECT * FROM (VALUES ('9.9.9.9'), ('10.0.1.7')));

-- a join with text in VALUES
--+ Filter: src IN {9.9.9.9, 10.0.1.7}
SELECT name, count(*) FROM flows JOIN (VALUES ('9.9.9.9', 'a'), ('10.0.1.7', 'b')) v(src, name) USING (src) GROUP BY 1;

-- integers in a subquery
--= SELECT count(*) FROM flows WHERE src IN ('10.0.0.1', '192.168.0.1')
--- Not pushed down
SELECT count(*) FROM flows WHERE src IN (SELECT asn FROM flows);

-- in_network for both families
--= SELECT id FROM flows WHERE src LIKE '10.0.0.%' AND dst NOT LIKE '2001:db8:%'
--+ src IN {[10.0.0.0..10.0.0.255]}
--- Not pushed down
SELECT id FROM flows WHERE in_network(src, '10.0.0.0/24') AND NOT in_network(dst, '2001:db8::/32');

-- network gives the first address
--= SELECT regexp_replace(src, '\d+$', '0'), sum(bytes) FROM flows GROUP BY 1
--+ Group by: network(src, 24, 24)
SELECT network(src, 24), sum(bytes) FROM flows GROUP BY 1;

-- network with a prefix for each family
--= VALUES ('10.0.0.0'), ('192.0.0.0'), ('::'), ('2001:db8::'), ('2001:db8:1::'), ('fe80::'), (NULL)
--+ Group by: network(dst, 8, 48)
SELECT DISTINCT network(dst, 8, 48) FROM flows;

-- in lists, structs and JSON
--= SELECT [ip], '{"a":["' || ip || '"],"n":1}', '{"a":"' || ip || '"}', '[' || ip || ']' FROM threats
SELECT [ip], {'a': [ip], 'n': 1}, json_object('a', ip), [ip]::VARCHAR FROM threats;

-- through a union and a window function
--= SELECT * FROM (VALUES ('::2', NULL), ('9.9.9.9', '::2'), ('10.0.0.1', '9.9.9.9'), ('192.168.0.1', '10.0.0.1'))
SELECT ip, lag(ip) OVER (ORDER BY ip) FROM (SELECT ip FROM threats UNION SELECT min(dst) FROM flows);

-- bounds that follow from equalities
--= SELECT count(*) FROM flows WHERE place(src) BETWEEN 3 AND 6 AND dst = '192.168.0.1'
SELECT count(*) FROM flows f, threats t WHERE src > ip AND ip = '9.9.9.9' AND src < dst AND dst IN ('192.168.0.1');

-- bounds that are constant columns
--= SELECT count(*) FROM flows WHERE src LIKE '10.%'
SELECT count(*) FROM (SELECT src, INET '10.0.0.0' AS low, INET '11.0.0.0' AS high FROM flows) WHERE src BETWEEN low AND high;

-- at any depth in JSON that the query makes
--= SELECT '{"a":["fe80::1"],"b":{"ip":1}}', '"fe80::1"', '["fe80::1"]'
SELECT to_json(t), a[1]::INET::JSON, a::JSON FROM (SELECT [max(dst)] AS a, {'ip': 1} AS b FROM flows) t;

-- no IPv6 network holds an IPv4 address
--= SELECT count(*) FILTER (dst LIKE '%:%'), count(*) FILTER (dst = '::2') FROM flows
SELECT count(*) FILTER (in_network(dst, '::/0')), count(*) FILTER (dst <<= '::/8') FROM flows;

-- an address in a row of values is an address
--= SELECT id FROM flows WHERE (dst, port) IN (('2001:db8::1', 80), ('10.0.0.1', 443))
SELECT id FROM flows WHERE (dst, port) IN (('2001:DB8:0::1', 80), ('10.0.0.1', 443));
