-- One on each line. Those before the blank line must be pushed down, and the others may be left to Spark.
ts >= 1700000060 AND ts < 1700000500
ts - ts % 60 = 1700000040
seen > 1700000100000
at > TIMESTAMP '2026-03-29 03:00:00'
at <= TIMESTAMP '1500-03-01 00:00:00' OR at = TIMESTAMP '2026-03-29 01:00:00.000001Z'
flag
NOT flag OR flag IS NULL
i8 % 3 = -2
u8 * 300 + i32 % 7 > 4000
u16 & 18 = 2 OR u16 | 1 = 1 OR u16 ^ 80 = 0
i32 NOT IN (0, 1, -2147483648)
i32 NOT IN (0, NULL)
i64 = -9223372036854775808 OR i64 > i32
i64 <=> 0 OR NOT (i32 <=> i16)
bytes > 9223372036854775807
bytes * 8 >= 800.0 OR bytes IN (0, 18446744073709551615)
bytes > 99.5
packets / 2 > 1
CAST(bytes AS DOUBLE) = 1.8446744073709552E19
i128 < '5' OR u128 = '007' OR i256 LIKE '-%'
price IN (1.50, -99999999.99) OR price > 2.005
whole > 5 OR fine < 0.0000000002
d = CAST('NaN' AS DOUBLE)
d > 1e300 OR d = 0
NOT (d < 0) AND d * 2 <> d + d OR d - 1 <= -1
f = CAST(0.1 AS FLOAT) OR f > 1e30
f = 0.1D OR f <= d
s = '' OR s = "it's" OR s = '\\'
s > '￿'
s LIKE 'a%' OR endswith(s, '%') OR contains(s, '_')
s IN ('NULL', '; --', '$1')
`It's "odd".x` <> s
raw = X'00ff' OR raw > X'7f'
v4 = '10.0.0.9' OR v4 IN ('9.0.0.1', '255.255.255.255')
v4 <> '10.0.0.9'
v4 = '010.0.0.9' OR v4 = '167772169' OR v4 = 'x' OR v4 = '::ffff:a00:9'
v4 > '10.0.0.10'
v4 BETWEEN '10.0.0.0' AND '10.0.0.255'
ip LIKE '10.0.%' OR v4 LIKE '10.0.0.1%'
ip NOT LIKE '10.%'
ip = '2001:db8::1' OR ip IN ('::1', '10.0.0.9')
NOT (ip IN ('2001:0db8::1', '2001:db8:0:0:0:0:0:1', '2001:DB8::1', '::ffff:a00:9'))
ip <=> '0:0::1' OR ip = v4 OR ip < s
net = '10.0.0.0/8' OR net < '1'
action = 'deny' OR action IN ('None', 'other')
action = 'DENY' OR action = '1' OR action < '1' OR action = 'PERMIT'
action > 'deny' OR action LIKE 'De%'
move = 'Nf3' OR move = 'no move' OR fen LIKE '8/%'
ports IS NULL OR bigs IS NOT NULL
coalesce(i32, i16, 7) > 1
CASE WHEN flag THEN action WHEN i8 > 0 THEN ip END IN ('deny', '::1', '1')

packets > 0 AND bytes / packets < 100
i32 < 1000 AND i32 > -1000 AND i32 * 1000 > 5
try_add(i64, 1) IS NULL
s = concat('a', char(0), 'b') OR s = CAST(X'ff' AS STRING)
s COLLATE UTF8_LCASE = 'ABC'
at > TIMESTAMP '+10000-01-01 00:00:00Z' OR year(at) = 2026
CAST(at AS DATE) = DATE '2026-03-29'
array_contains(ports, 443) OR hops = array('::1')
CAST(d AS STRING) = '1.0E308' OR try_cast(s AS INT) = 12
price * price > 2.25 OR CAST(price AS INT) = 1
