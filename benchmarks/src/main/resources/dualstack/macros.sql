
-- The forms that engines need of an address in 16 bytes.
CREATE OR REPLACE MACRO as_number(ip) AS ip::UUID::UHUGEINT;
CREATE OR REPLACE MACRO upper_half(ip) AS (as_number(ip) >> 64::UHUGEINT)::BIGINT;
CREATE OR REPLACE MACRO lower_half(ip) AS (as_number(ip) & 4294967295::UHUGEINT)::BIGINT;
CREATE OR REPLACE MACRO for_hdstore(ip) AS '''' || rtrim(regexp_replace(hex(ip), '(....)', '\1:', 'g'), ':') || '''';
CREATE OR REPLACE MACRO for_duckdb(ip) AS '''' || as_number(ip) || '''::UHUGEINT';
CREATE OR REPLACE MACRO for_questdb(ip) AS format('(ip_src_high = {} AND ip_src = {})', upper_half(ip), lower_half(ip));
