-- QuestDB's table of flows, with the narrowest types that hold the workload's values. Addresses are LONG,
-- because filters on its IPv4 type are not compiled, and IN compares that type as text.

-- step: create
CREATE TABLE IF NOT EXISTS ipflow (
  ts TIMESTAMP, ip_src LONG, ip_dst LONG, port_src INT, port_dst INT, proto BYTE, tcp_flags BYTE, bytes LONG,
  packets INT, duration_ms INT, as_src INT, as_dst INT, exporter LONG, if_in SHORT, if_out SHORT
) TIMESTAMP(ts) PARTITION BY HOUR BYPASS WAL;

-- step: insert
-- It reads Parquet's unsigned 32-bit values as signed.
INSERT BATCH 1000000 o3MaxLag 10s INTO ipflow
SELECT ("timestamp" * 1000000)::timestamp, ip_src::long & 4294967295L, ip_dst::long & 4294967295L, port_src, port_dst,
       proto, tcp_flags, bytes, packets, duration_ms, as_src, as_dst, exporter::long & 4294967295L, if_in, if_out
FROM read_parquet('${file}');
