-- One on each line. Those before the blank line must be pushed down whole, and the others may be left to Spark.
SELECT count(*), count(d), count(DISTINCT d), count(DISTINCT ip), sum(i8), sum(packets), sum(DISTINCT u16), sum(bytes), sum(bytes * 8), avg(u16), avg(DISTINCT i32) FROM kinds
SELECT min(v4), max(ip), min(action), max(s), max(d), min(f), min(at), max(i128), min(u128), max(raw), min(flag), max(bytes), min(fine), min(i8) FROM kinds
SELECT count(*), sum(bytes), avg(i32), min(s), sum(d) FROM kinds WHERE id < 0
SELECT action, flag, avg(bytes), avg(packets), sum(d * 0), sum(f * 0) FROM kinds GROUP BY 1, 2
SELECT ts - ts % 300, u8, sum(bytes) FROM kinds GROUP BY 1, 2
SELECT floor(i64 / 60), floor(ts / 60) * 60, i16 % 7, count(*) FROM kinds GROUP BY 1, 2, 3
SELECT CASE WHEN bytes / packets < 100 THEN 'a' WHEN bytes / packets <= 100 THEN 'b' WHEN bytes / packets > 1000 THEN 'c' END, count(*) FROM kinds WHERE packets > 0 GROUP BY 1
SELECT CASE WHEN packets = 0 THEN 0 WHEN ts / packets < 1000 THEN 1 ELSE 2 END, sum(CASE WHEN flag THEN bytes ELSE 0 END) FROM kinds GROUP BY 1
SELECT DISTINCT at, u128, price, raw, `It's "odd".x` FROM kinds
SELECT ip, count(DISTINCT v4) FROM kinds GROUP BY 1 ORDER BY 1 DESC NULLS FIRST LIMIT 4
SELECT v4, action, sum(bytes) AS total FROM kinds GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 7
SELECT id, v4 FROM kinds ORDER BY v4 NULLS LAST, action DESC, id LIMIT 60
SELECT id FROM kinds ORDER BY d DESC, s, i128, id LIMIT 90 OFFSET 5
SELECT 1 FROM kinds LIMIT 3

SELECT d, f, count(*) FROM kinds GROUP BY 1, 2
SELECT avg(price), sum(price), avg(whole), sum(whole), sum(fine * 0) FROM kinds
SELECT avg(bytes), avg(i64) FROM kinds WHERE i64 = 9223372036854775807
SELECT date_trunc('day', at), hour(at), count(*) FROM kinds GROUP BY 1, 2
SELECT ports, max(hops), count(bigs) FROM kinds GROUP BY 1
SELECT count(DISTINCT 1), count(NULL), count(1) FROM kinds
SELECT count(DISTINCT x) FROM (SELECT 1 AS x FROM kinds)
SELECT (SELECT max(id) FROM kinds), try_sum(i64) FROM kinds WHERE i64 > 0
SELECT a.id, b.n FROM kinds a JOIN (SELECT ip, count(*) AS n FROM kinds GROUP BY 1) b ON a.v4 = b.ip
