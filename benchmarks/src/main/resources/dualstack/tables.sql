-- What each peer makes of the file, whose addresses are 16 bytes.

-- table: duckdb
-- Addresses are 128-bit integers, with IPv4 mapped.
SELECT * REPLACE (ip_src::UUID::UHUGEINT AS ip_src, ip_dst::UUID::UHUGEINT AS ip_dst) FROM ${file};

-- table: questdb
-- It cannot order 128-bit values, so an address is two longs. An IPv4 address is 0 and its number.
SELECT timestamp, upper_half(ip_src) AS ip_src_high, lower_half(ip_src) AS ip_src,
       upper_half(ip_dst) AS ip_dst_high, lower_half(ip_dst) AS ip_dst, port_src, port_dst, proto, tcp_flags, bytes,
       packets::INTEGER AS packets, duration_ms, as_dst, if_in
FROM ${file};
