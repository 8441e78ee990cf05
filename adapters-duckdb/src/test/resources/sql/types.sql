-- every type is shown by the scan
--+ Answered by the scan alone
SELECT * FROM kinds;

-- every type passes through DuckDB
--+ Finished by DuckDB
SELECT * FROM kinds WHERE hash(id) % 2 = 0;

-- a label is filtered as its code
--+ Filter: proto IN {6}
SELECT id FROM kinds WHERE proto = 'tcp';

-- the default label stands for every code without another
--- Not pushed down
SELECT id, proto FROM kinds WHERE proto = 'other' OR verdict IN ('défer', 'unheard of');

-- a negated label keeps the default and drops nulls
--- Not pushed down
SELECT count(*) FROM kinds WHERE proto <> 'tcp' AND proto NOT IN ('udp') AND verdict IS DISTINCT FROM 'drop';

-- ranges and patterns of labels
--- Not pushed down
SELECT count(*) FILTER (proto > 'icmp'), count(*) FILTER (proto BETWEEN 'a' AND 'p'), count(*) FILTER (proto LIKE '%cp'),
  count(*) FILTER (proto ILIKE 'icmp%'), count(*) FILTER (proto NOT LIKE 'o%'), count(*) FILTER (proto IS NULL) FROM kinds;

-- groups merge by label before a top-N
--+ Answered by the scan alone
SELECT proto, count(*) FROM kinds GROUP BY proto ORDER BY 2 DESC LIMIT 2;

-- the scan gives one group for each label
--+ Rows returned: 6
SELECT proto, count(*) FROM kinds GROUP BY 1;

-- distinct values are labels
--- Not pushed down
SELECT count(DISTINCT proto), count(proto), count(DISTINCT verdict) FROM kinds;

-- distinct rows have distinct labels
--+ Answered by the scan alone
SELECT DISTINCT proto, verdict FROM kinds;

-- rows are ordered by label
SELECT proto, verdict, id FROM kinds ORDER BY proto, verdict DESC, id LIMIT 120;

-- groups are ordered by label
SELECT proto, min(verdict), max(verdict) FROM kinds GROUP BY 1 HAVING proto <> 'udp' ORDER BY 1 LIMIT 3;

-- a function of a label groups by the code first
--+ merging the scan's groups
SELECT upper(left(proto, 4)), count(*) FROM kinds WHERE length(verdict) = 4 GROUP BY 1;

-- labels mix with other text
SELECT id, coalesce(proto, verdict), CASE WHEN id > 5 THEN proto ELSE 'x' END, nullif(proto, 'tcp') FROM kinds WHERE proto < verdict;

-- labels join with text
SELECT id, n FROM kinds JOIN (VALUES ('other', 1), ('udp', 2)) v(name, n) ON proto = v.name WHERE verdict IN (SELECT 'drop');

-- a number that has a label
--= SELECT id FROM codes WHERE proto IN (6, 17, 1) AND verdict = 70000
--+ Answered by the scan alone
SELECT id FROM kinds WHERE (proto IN ('tcp', 17) OR '1' = proto) AND verdict = CAST('70000' AS BIGINT);

-- a number that has only the default label
--= SELECT * FROM kinds WHERE id IN (SELECT id FROM codes WHERE proto = 253)
--- Not pushed down
SELECT * FROM kinds WHERE proto = 253;

-- numbers that DuckDB compares
--= SELECT * FROM kinds WHERE id IN (SELECT id FROM codes WHERE proto IN (47, 1) OR hash(id) % 9 = 0)
SELECT k.* FROM kinds k WHERE proto IN (47, 'icmp') OR hash(id) % 9 = 0;

-- a range of numbers
--= SELECT count(*) FROM codes WHERE proto BETWEEN 7 AND 253 AND verdict < 2
--- Not pushed down
SELECT count(*) FROM kinds WHERE proto BETWEEN 7 AND 253 AND verdict < 2;

-- a cast gives the number
--= SELECT protocol(proto), proto, count(*) FROM codes GROUP BY ALL
--- Not pushed down
SELECT proto, proto::INTEGER, count(*) FROM kinds GROUP BY ALL;

-- a number through a view
--= SELECT count(*) FROM codes WHERE proto = 47
WITH some_rows AS (SELECT proto::INTEGER AS p FROM kinds WHERE proto > 20) SELECT count(*) FROM some_rows WHERE p = 47;

-- numbers after grouping
--= SELECT protocol(proto), count(*) FROM codes WHERE proto IN (6, 17) GROUP BY 1
SELECT proto AS p, count(*) FROM kinds GROUP BY proto HAVING proto = 6 OR p = 17;

-- numbers from the labels of a subquery
--= SELECT DISTINCT verdict FROM codes WHERE verdict > 0
SELECT v::BIGINT FROM (SELECT DISTINCT verdict AS v FROM kinds) WHERE v > 0;

-- an enumeration joins with an integer field
--= SELECT b.*, a.id FROM codes a JOIN kinds b ON a.proto = b.id
SELECT b.*, a.id FROM kinds a JOIN kinds b ON a.proto = b.id;

-- 128-bit integers are filtered at their extremes
--- Not pushed down
SELECT id, huge FROM kinds WHERE huge < -18446744073709551616 OR huge = 170141183460469231731687303715884105727;

-- 128-bit integers are grouped and ordered
--+ Answered by the scan alone
SELECT huge, count(*) FROM kinds GROUP BY 1 ORDER BY 1;

-- sums of 128-bit integers are exact
SELECT sum(huge), min(huge), max(huge) FROM kinds WHERE huge BETWEEN -18446744073709551617 AND 18446744073709551616;

-- decimals are compared as stored
--- Not pushed down
SELECT count(*) FILTER (price = 19.99), count(*) FILTER (price = 20), count(*) FILTER (price > 19.995), count(*) FILTER (price = 0.101),
  count(*) FILTER (price = '19.994'), count(*) FILTER (price IN (0.1, 20)), count(*) FILTER (rate BETWEEN -1 AND 0.001),
  count(*) FILTER (total >= 99999999999999999999999.9999999999), count(*) FILTER (rate < 100000) FROM kinds;

-- decimals against doubles and one another
SELECT count(*) FILTER (price = 1e-1), count(*) FILTER (price < rate), count(*) FILTER (price = id), sum(price * rate), avg(price) FROM kinds;

-- decimals are summed by the scan
--+ Answered by the scan alone
SELECT rate, sum(price), min(price), max(price), sum(total) FROM kinds WHERE id < 300 GROUP BY 1 ORDER BY 2;

-- sums of decimals are merged
--+ merging the scan's groups
SELECT upper(proto), sum(price), max(rate) FROM kinds GROUP BY 1;

-- wide decimals are summed exactly
SELECT sum(total), min(total), max(total) FROM kinds;

-- decimals are ordered by the scan
--+ Answered by the scan alone
SELECT total, price, id FROM kinds ORDER BY total DESC, price, id LIMIT 30;

-- a delta-compressed time and a blob key are filtered and grouped by the scan
--+ Answered by the scan alone
SELECT seen // 60000, count(*) FROM kinds WHERE seen > 1774736000250 AND capture LIKE '%/3.%' GROUP BY 1;

-- an element is looked for by the scan
--+ Answered by the scan alone
SELECT id, ports FROM kinds WHERE list_contains(ports, 443) AND array_contains(tags, 'vip');

-- a missing element keeps empty arrays and drops null ones
--+ Answered by the scan alone
SELECT id, ports FROM kinds WHERE NOT list_contains(ports, 65535) AND NOT list_contains(tags, '');

-- elements of every sort
--- Not pushed down
SELECT count(*) FILTER (list_contains(layers, 'other')), count(*) FILTER (list_contains(layers, 'tcp')),
  count(*) FILTER (list_contains(hops, '2001:db8::1')), count(*) FILTER (list_contains(hops, '192.168.0.1')),
  count(*) FILTER (list_contains(weights, 0.1)), count(*) FILTER (list_contains(weights, 0)),
  count(*) FILTER (list_contains(ports, 70000)), count(*) FILTER (list_contains(ports, 0.4)),
  count(*) FILTER (list_contains(ports, '80')), count(*) FILTER (ports IS NULL) FROM kinds;

-- other tests of arrays are left to DuckDB
SELECT id, len(tags), ports[1], list_contains(ports, NULL) FROM kinds
WHERE ports = [0] OR ports = '[]' OR list_contains(ports, id) OR ports > [443];

-- arrays are unnested
SELECT tag, hop, count(*) FROM (SELECT unnest(tags) AS tag, unnest(hops) AS hop FROM kinds) GROUP BY ALL;

-- arrays are grouped and ordered by their values
SELECT layers, len(weights), ports, count(*), count(DISTINCT weights) FROM kinds GROUP BY ALL ORDER BY 1, 2, 3 LIMIT 40;

-- big integers are compared exactly
--- Not pushed down
SELECT count(*) FILTER (digest = 340282366920938463463374607431768211455), count(*) FILTER (digest > 255), count(*) FILTER (digest > -1),
  count(*) FILTER (digest < 340282366920938463463374607431768211456), count(*) FILTER (digest = '256'),
  count(*) FILTER (digest IN (0, -1, 340282366920938463463374607431768211454)), count(*) FILTER (balance BETWEEN -256 AND 0),
  count(*) FILTER (balance >= 57896044618658097711785492504343953926634992332820282019728792003956564819967),
  count(*) FILTER (balance < -57896044618658097711785492504343953926634992332820282019728792003956564819967) FROM kinds;

-- a big integer against a bound numeric
--= SELECT id FROM kinds WHERE digest = 256
--- Not pushed down
SELECT id FROM kinds WHERE digest = CAST('256' AS DECIMAL(3,0));

-- big integers are grouped and ordered by the scan
--+ Answered by the scan alone
SELECT balance, digest, count(*) FROM kinds GROUP BY ALL ORDER BY 1 DESC, 2 LIMIT 40;

-- big integers are summed exactly, and multiplied as doubles
SELECT sum(digest), min(balance), max(balance), sum(balance), max(digest * 2) FROM kinds WHERE digest <> balance;

-- big integers from a subquery
SELECT id FROM kinds WHERE digest = (SELECT max(digest) FROM kinds) AND balance IN (SELECT balance FROM kinds WHERE id < 3);

-- moves and positions are filtered in their packed form
--+ Answered by the scan alone
SELECT id, move, board FROM kinds WHERE move IN ('e4', 'exd8=Q#', 'no move') AND board <> '7k/8/8/8/5q2/8/8/K7 b - - 99 65535';

-- squares and turns are tested by the scan
--- Not pushed down
SELECT count(*) FILTER (fen_occupied(board, 'e4')), count(*) FILTER (NOT fen_occupied(board, 'f4')),
  count(*) FILTER (fen_occupied(board, 'e2') = FALSE), count(*) FILTER (fen_occupied(board, 'h8')),
  count(*) FILTER (fen_turn(board) = 'b'), count(*) FILTER (fen_turn(board) <> 'b') FROM kinds;

-- turns are grouped by the scan
--+ Answered by the scan alone
SELECT fen_turn(board), move, count(*) FROM kinds GROUP BY ALL;

-- the other functions of a position
SELECT DISTINCT fen_piece(board, 'e1'), fen_piece(board, 'f4'), fen_castling(board), fen_en_passant(board), fen_halfmove(board),
  fen_fullmove(board), fen_piece_count(board) FROM kinds WHERE fen_turn(board) IN ('w', 'b');

-- moves are text
SELECT move, id FROM kinds WHERE move LIKE '%x%' OR move < 'O' ORDER BY move, id LIMIT 200;

-- a move's code gives the move again
--= SELECT move FROM kinds
SELECT san_text(san_code(move)) FROM kinds;

-- a join's side is grouped by its codes first
--+ joining the scan's groups
SELECT proto, n, sum(price), count(*) FROM kinds JOIN (VALUES ('other', 1), ('udp', 2)) v(name, n) ON proto = v.name GROUP BY 1, 2;

-- without a default, a group of labels has its number
--= SELECT verdict, count(*) FROM codes WHERE verdict > 0 GROUP BY 1
SELECT verdict::BIGINT, count(*) FROM kinds WHERE verdict < 80000 GROUP BY verdict HAVING verdict > 0;

-- an enumeration is among numbers in every spelling
--= SELECT count(*), count(*), count(*), count(*), count(*) FROM codes WHERE proto IN (6, 47)
SELECT count(*) FILTER (proto = ANY([6, 47])), count(*) FILTER (proto IN [6, 47]), count(*) FILTER (proto IN (SELECT 6 UNION SELECT 47)),
  count(*) FILTER (list_contains([6, 47], proto)), count(*) FILTER (NOT proto <> ALL('{6,47}'::INTEGER[])) FROM kinds;

-- an enumeration computes as its number
--= SELECT id, proto + 1, coalesce(proto, -1), CASE WHEN id > 300 THEN proto ELSE 0 END FROM codes WHERE proto = 40 + 7 OR proto = (SELECT 253) OR proto IS NULL
SELECT id, proto + 1, coalesce(proto, -1), CASE WHEN id > 300 THEN proto ELSE 0 END FROM kinds
WHERE proto = 40 + 7 OR proto = (SELECT 253) OR proto IS NULL;

-- rows of values compare member by member
--= SELECT id FROM codes WHERE (proto, verdict) IN ((47, 0), (6, 70000))
SELECT id FROM kinds WHERE (proto, verdict) IN ((47, 'pass'), (6, 70000));

-- an enumeration joins with the numbers of VALUES
--= SELECT id, name FROM codes JOIN (VALUES (6, 'a'), (47, 'b')) v(n, name) ON proto = n
SELECT id, name FROM kinds JOIN (VALUES (6, 'a'), (47, 'b')) v(n, name) ON proto = n;

-- a number is among the values of an enumeration
--= SELECT n FROM range(3) r(n) WHERE n IN (SELECT verdict FROM codes)
SELECT n FROM range(3) r(n) WHERE n IN (SELECT verdict FROM kinds);

-- a label may be in any letter case
--= SELECT count(*) FROM kinds WHERE proto IN ('tcp', 'ICMPv6')
SELECT count(*) FROM kinds WHERE proto IN ('TCP', 'icmpv6');

-- an array may be written as PostgreSQL does
--= SELECT id FROM kinds WHERE tags = ['', 'a rather long tag', 'vip2'] OR ports = [] OR hops @> ['10.0.0.1']
SELECT id FROM kinds WHERE tags = '{"",a rather long tag,vip2}' OR ports = '{}' OR hops @> '{10.0.0.1}';
