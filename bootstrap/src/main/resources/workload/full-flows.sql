-- The flows of flows.sql in the built-in flow schema, with a fifth of them IPv6. It takes the same arguments.
-- full_flows() has addresses as 128-bit numbers with IPv4 mapped, and packed_flows() as 16 bytes, which a load reads.
-- The first exporter is a firewall that translates outgoing IPv4 and denies probes.

CREATE OR REPLACE MACRO mapped(ip) AS (281470681743360 + ip)::UHUGEINT;
CREATE OR REPLACE MACRO as_ipv6(ip) AS
  (((2306139568115548160 + (ip // 256) * 256)::UHUGEINT << 64::UHUGEINT) | (ip % 256)::UHUGEINT);
CREATE OR REPLACE MACRO packed(ip) AS ip::UUID::BLOB;

CREATE OR REPLACE MACRO full_flows(rows := 40000000, seconds := 21600, seed := 1) AS TABLE
WITH drawn AS (
  SELECT *, hash("timestamp", ip_src, ip_dst, port_src, port_dst, bytes) AS dice,
         dice % 5 = 0 AS ipv6,
         exporter = 3221225985 AS firewall,
         firewall AND as_src = 64512 AND NOT ipv6 AS translated
  FROM flows(rows := rows, seconds := seconds, seed := seed)
)
SELECT "timestamp",
       CASE WHEN ipv6 THEN as_ipv6(ip_src::BIGINT) ELSE mapped(ip_src) END AS ip_src,
       CASE WHEN ipv6 THEN as_ipv6(ip_dst::BIGINT) ELSE mapped(ip_dst) END AS ip_dst,
       port_src, port_dst,
       (CASE WHEN ipv6 AND proto = 1 THEN 58 ELSE proto END)::UTINYINT AS proto,
       tcp_flags, bytes, packets, duration_ms, as_src, as_dst, exporter, if_in, if_out,
       "timestamp" + duration_ms // 1000 + 1 AS received,
       "timestamp" * 1000 + (dice // 5 % 1000)::BIGINT AS start_ms,
       bytes AS raw_bytes, packets AS raw_packets, 1::UINTEGER AS sampling_rate, false AS reversed,
       (CASE WHEN if_in >= 100 THEN if_in END)::USMALLINT AS vlan_in,
       (CASE WHEN if_out >= 100 THEN if_out END)::USMALLINT AS vlan_out,
       (CASE WHEN if_out < 100 AND NOT ipv6 THEN 3405803776 + if_out END)::UINTEGER AS next_hop,
       (CASE WHEN firewall THEN (tcp_flags = 2)::UTINYINT END) AS action,
       (CASE WHEN translated THEN 3325256705 + drawn.ip_src % 16 END)::UINTEGER AS nat_ip_src,
       (CASE WHEN translated AND proto <> 1 THEN 1024 + dice // 5000 % 64000 END)::USMALLINT AS nat_port_src,
       2::UTINYINT AS format
FROM drawn;

CREATE OR REPLACE MACRO packed_flows(rows := 40000000, seconds := 21600, seed := 1) AS TABLE
SELECT * REPLACE (packed(ip_src) AS ip_src, packed(ip_dst) AS ip_dst)
FROM full_flows(rows := rows, seconds := seconds, seed := seed);
