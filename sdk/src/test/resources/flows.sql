-- Minutes 0 to 9 and 12 to 21 from 2026-01-01 have 1,000 flows each.
SET TimeZone = 'UTC';
CREATE MACRO pick(id, salt, n) AS (hash(id, salt) % n)::BIGINT;
CREATE TABLE stored AS
SELECT 1767225600 + 60 * (id // 1000 + CASE WHEN id >= 10000 THEN 2 ELSE 0 END) + id % 60 AS timestamp,
       id,
       CASE WHEN id % 7 = 0 THEN '2001:db8::' || (1 + pick(id, 1, 9))
            ELSE '10.0.' || pick(id, 1, 3) || '.' || pick(id, 2, 40) END AS src,
       CASE WHEN id % 50 > 0 THEN '10.0.' || pick(id, 3, 4) || '.' || pick(id, 4, 40) END AS dst,
       CASE WHEN id % 11 > 0 THEN [22, 53, 443, 8080][1 + pick(id, 5, 4)] END AS port,
       [6, 17, 1, 47][1 + pick(id, 6, 4)] AS proto,
       CASE WHEN id = 5 THEN 18446744073709551615 ELSE pick(id, 7, 5000) END AS bytes,
       ['', 'it''s', 'null', 'Zoë', NULL][1 + pick(id, 8, 5)] AS note,
       (pick(id, 9, 1000) / 100)::DECIMAL(10, 2) AS price,
       make_timestamp(1767225600000000 + 1001 * id) AS seen,
       CASE WHEN id % 97 = 0 THEN [0, 0, 0, 0] WHEN id % 13 > 0
            THEN list_transform([10, 11, 12, 13], lambda salt: (pick(id, salt, 2001) - 1000) / 8) END::FLOAT[] AS shape
FROM range(20000) AS ids(id);
CREATE VIEW flows AS
SELECT * REPLACE (CASE proto WHEN 6 THEN 'tcp' WHEN 17 THEN 'udp' ELSE 'other' END AS proto), proto AS code
FROM stored;
