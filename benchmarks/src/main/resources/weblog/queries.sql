-- Ten questions that people who run web sites ask of their logs.

-- query: one_request (search)
SELECT logged_at, site, method, path, status, latency_ms, upstream_ms, user_id FROM weblog
WHERE request_id = '${request}' ORDER BY 1;

-- query: user_journey (search)
SELECT logged_at, request_id, path, status, referrer FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' AND user_id = ${user} ORDER BY 1, 2;

-- query: latest_errors (search)
SELECT logged_at, request_id, method, path, status, upstream_ms FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' AND site = 'shop.example.com' AND status >= 500
ORDER BY 1 DESC, 2 LIMIT 50;

-- query: error_rate (dashboard)
SELECT time_bucket(INTERVAL 5 MINUTE, logged_at) AS bucket, count(*) AS requests,
       count(*) FILTER (WHERE status >= 500) AS errors FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' GROUP BY 1 ORDER BY 1;

-- query: hourly_by_site (dashboard)
SELECT date_trunc('hour', logged_at) AS bucket, site, sum(bytes_sent) AS sent, avg(latency_ms) AS latency,
       count(upstream_ms) AS misses FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' GROUP BY 1, 2 ORDER BY 1, 2;

-- query: broken_links (scan)
SELECT path, count(*) AS hits, count(DISTINCT referrer) AS referrers FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' AND status = 404 AND referrer IS NOT NULL
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;

-- query: slow_endpoints (scan)
SELECT method, path, count(*) AS calls, avg(upstream_ms) AS mean, max(upstream_ms) AS worst FROM weblog
WHERE logged_at >= '${shift_from}' AND logged_at < '${shift_to}' AND path LIKE '/api/%'
GROUP BY 1, 2 HAVING count(*) >= 10 ORDER BY 5 DESC, 1, 2 LIMIT 20;

-- query: tail_latency (scan)
SELECT site, quantile_disc(latency_ms, 0.99) AS p99 FROM weblog
WHERE logged_at >= '${shift_from}' AND logged_at < '${shift_to}' AND NOT cache_hit GROUP BY 1 ORDER BY 1;

-- query: crawlers (scan)
SELECT user_agent, count(*) AS requests, sum(bytes_sent) AS sent FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' AND user_agent ILIKE '%bot%' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

-- query: users_by_country (scan)
SELECT coalesce(country, 'unknown') AS place, count(DISTINCT user_id) AS users,
       sum(CASE WHEN user_id IS NULL THEN 1 ELSE 0 END) AS anonymous_requests FROM weblog
WHERE logged_at >= '${from}' AND logged_at < '${to}' GROUP BY 1 ORDER BY 2 DESC, 1;
