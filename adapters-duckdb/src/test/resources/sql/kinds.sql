-- The dataset of kinds.json: "codes" has its enumerations as numbers, and "kinds" is what SQL sees.
CREATE TABLE codes AS SELECT
  CAST(1774735200 + i * 7 AS BIGINT) AS t,
  CAST(i AS INTEGER) AS id,
  CAST(CASE WHEN i < 100 THEN 6 ELSE pick(i, 1, [6, 6, 6, 17, 17, 1, 58, 0, 47, 253, 255, NULL]) END AS SMALLINT) AS proto,
  CAST(pick(i, 2, [0, 0, 1, 70000]) AS BIGINT) AS verdict,
  CAST(CASE WHEN i < 300 THEN pick(i, 3, ['-3', '0', '8']) ELSE pick(i, 3, ['-170141183460469231731687303715884105728',
    '170141183460469231731687303715884105727', '-18446744073709551617', '18446744073709551616', '-1', NULL]) END AS HUGEINT) AS huge,
  CAST(pick(i, 4, ['-9.999', '0.001', '0', '9.999']) AS DECIMAL(4,3)) AS rate,
  CAST(pick(i, 5, ['-9999999.99', '0.1', '19.99', '20', '9999999.99', NULL]) AS DECIMAL(9,2)) AS price,
  CAST(CASE WHEN i < 300 THEN pick(i, 6, ['1.5', '-0.0000000001']) ELSE pick(i, 6, ['1.5',
    '99999999999999999999999.9999999999', '-12345678901234567890.5']) END AS DECIMAL(38,10)) AS total,
  CAST((1774735200 + i * 7) * 1000 + pick(i, 7, [0, 250, 65535]) AS BIGINT) AS seen,
  'captures/' || i % 7 || '.pcap' AS capture
FROM range(900) t(i);

CREATE MACRO protocol(code) AS CASE WHEN code IS NULL THEN NULL WHEN code = 1 THEN 'icmp' WHEN code = 6 THEN 'tcp'
  WHEN code = 17 THEN 'udp' WHEN code = 58 THEN 'ICMPv6' ELSE 'other' END;

CREATE TABLE kinds AS SELECT * REPLACE (
  protocol(proto) AS proto,
  CASE verdict WHEN 0 THEN 'pass' WHEN 1 THEN 'drop' ELSE 'défer' END AS verdict)
FROM codes;
