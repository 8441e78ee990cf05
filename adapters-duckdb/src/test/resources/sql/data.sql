-- The test datasets in plain DuckDB, with the types that SQL gives their fields. Addresses are text.
CREATE MACRO pick(i, salt, choices) AS choices[1 + CAST(hash(i * 1009 + salt) % len(choices) AS BIGINT)];

CREATE TABLE addresses AS FROM (VALUES
  ('9.9.9.9', 151587081), ('10.0.0.1', 167772161), ('10.0.0.200', 167772360), ('10.0.1.7', 167772423),
  ('127.255.255.255', 2147483647), ('192.168.0.1', 3232235521), ('::2', 2), ('2001:db8::1', NULL),
  ('2001:db8:1::5', NULL), ('fe80::1', NULL)) t(text, number);
-- An address's number, and its place in the order of addresses.
CREATE MACRO num(a) AS (SELECT number FROM addresses WHERE text = a);
CREATE MACRO place(a) AS list_position(['::2', '9.9.9.9', '10.0.0.1', '10.0.0.200', '10.0.1.7',
  '127.255.255.255', '192.168.0.1', '2001:db8::1', '2001:db8:1::5', 'fe80::1'], a);

-- Twelve hours from 2026-03-28 22:00 UTC, in which Europe puts its clocks forward.
CREATE TABLE flows AS SELECT
  CAST(1774735200 + i * 18 AS BIGINT) AS timestamp,
  CAST(i AS BIGINT) AS id,
  pick(i, 1, ['9.9.9.9', '10.0.0.1', '10.0.0.200', '10.0.1.7', '127.255.255.255', '192.168.0.1']) AS src,
  pick(i, 2, ['10.0.0.1', '192.168.0.1', '::2', '2001:db8::1', '2001:db8:1::5', 'fe80::1', NULL]) AS dst,
  CAST(CASE WHEN i = 700 THEN 22 ELSE pick(i, 3, [1, 80, 80, 250, 256, 260, 443, 65535]) END AS INTEGER) AS port,
  CAST(CASE WHEN i < 200 THEN 6 ELSE pick(i, 4, [6, 6, 17, 1]) END AS SMALLINT) AS proto,
  CAST(CASE WHEN i = 1500 THEN 50000000000 ELSE 40 + hash(i) % 100000 END AS HUGEINT) AS bytes,
  CAST(1 + hash(i + 9000) % 90 AS BIGINT) AS packets,
  CAST(pick(i, 5, [0, 64512, 167772161, 3232235521]) AS BIGINT) AS asn,
  CAST(pick(i, 6, [7, 7, NULL, -3]) AS SMALLINT) AS tag
FROM range(2400) t(i);

CREATE TABLE logs AS SELECT
  to_timestamp(1774735200 + i * 70) + to_microseconds(i * 1237) AS time,
  CAST(i AS INTEGER) AS id,
  pick(i, 1, ['/', '/Index', '/index', '/a_b', '/api/v1/users/profile', 'ü', '', 'a ', '10.0.0.1', '9.9.9.9', NULL]) AS path,
  CAST(pick(i, 2, [200, 200, 404, 500, NULL]) AS INTEGER) AS status,
  CAST(pick(i, 3, ['2', '0.25', '-1.5', '2.5', '0', '1000', NULL]) AS DOUBLE) AS took,
  CAST(pick(i, 4, ['2', 'nan', 'inf', '-inf', '-0.0', '0', NULL]) AS DOUBLE) AS odd,
  CAST(pick(i, 5, ['0.1', '1.5', '16777216', NULL]) AS FLOAT) AS ratio,
  pick(i, 6, [true, false, NULL]) AS cached,
  CAST(pick(i, 7, [0, 9007199254740993, 9223372036854775808, 18446744073709551615]) AS HUGEINT) AS big,
  CAST(pick(i, 8, [-9223372036854775808, -7, 0, 9007199254740993, 9223372036854775807]) AS BIGINT) AS signed,
  CAST(pick(i, 9, ['\x00\xFF', 'abc', NULL]) AS BLOB) AS raw,
  CAST(NULL AS INTEGER) AS absent
FROM range(600) t(i);

CREATE TABLE threats AS FROM (VALUES
  (0::BIGINT, '10.0.0.1', 22::INTEGER, 'ssh'), (0, '192.168.0.1', 443, 'web'), (0, '9.9.9.9', NULL, 'dns'))
  t(added, ip, port, label);
