-- Questions over all collected flows. For nfdump, each is its arguments and then the CSV columns to compare.

-- query: one_address (search)
SELECT ip_dst, as_dst, bytes FROM ipflow WHERE ip_src = ${host};
-- dialect: nfdump
-o fmt:%da,%das,%byt src ip ${host} | 0 1 2;

-- query: top_sources (scan)
SELECT ip_src, sum(bytes) FROM ipflow GROUP BY 1 ORDER BY 2 DESC LIMIT 10;
-- dialect: nfdump
-o csv -s srcip/bytes -n 10 | 4 9;
