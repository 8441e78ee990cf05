-- The literals of the web log's queries. Each statement gives one row for each variant of a query.

-- literals: from, to
-- The whole span, give or take ten minutes at either end.
SELECT make_timestamp((${start} + (i // 20 - 10) * 60) * 1000000)::VARCHAR,
       make_timestamp((${start} + ${seconds} + (i % 20 - 10) * 60) * 1000000)::VARCHAR
FROM range(400) t(i) ORDER BY hash(i, ${seed}) LIMIT ${variants};

-- literals: shift_from, shift_to
-- A third of the span.
SELECT make_timestamp((${start} + i * ${step}) * 1000000)::VARCHAR, make_timestamp((${start} + (i + 120) * ${step}) * 1000000)::VARCHAR
FROM range(240) t(i) ORDER BY hash(i, ${seed}) LIMIT ${variants};

-- literals: request
SELECT request_id FROM weblog ORDER BY hash(request_id, ${seed}) LIMIT ${variants};

-- literals: user
SELECT user_id FROM weblog WHERE user_id IS NOT NULL GROUP BY 1 HAVING count(*) BETWEEN 5 AND 100
ORDER BY hash(user_id, ${seed}) LIMIT ${variants};
