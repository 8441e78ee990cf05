-- QuestDB's table of flows of both families, with only the columns that the queries read.

-- step: create
CREATE TABLE IF NOT EXISTS ipflow (
  ts TIMESTAMP, ip_src_high LONG, ip_src LONG, ip_dst_high LONG, ip_dst LONG, port_src INT, port_dst INT, proto BYTE,
  tcp_flags BYTE, bytes LONG, packets INT, duration_ms INT, as_dst INT, if_in SHORT
) TIMESTAMP(ts) PARTITION BY HOUR BYPASS WAL;

-- step: insert
INSERT BATCH 1000000 o3MaxLag 10s INTO ipflow
SELECT ("timestamp" * 1000000)::timestamp, ip_src_high, ip_src, ip_dst_high, ip_dst, port_src, port_dst, proto, tcp_flags,
       bytes, packets, duration_ms, as_dst, if_in
FROM read_parquet('${file}');
