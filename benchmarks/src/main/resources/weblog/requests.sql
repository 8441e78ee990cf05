-- Synthetic web requests. It uses the macros draw and skewed of the flow generator.
-- Requests are logged up to 2 s out of order. Visitors and pages are skewed, latency is log-normal,
-- three visitors in five are anonymous, and a request served from the cache has no upstream time.

CREATE OR REPLACE MACRO requests(rows := 10000000, seconds := 86400, seed := 1) AS TABLE
WITH drawn AS (
  SELECT i,
         skewed(draw(i, seed, 0), 500000) AS visitor,
         skewed(draw(i, seed, 1), 50000) AS page,
         draw(i, seed, 2) AS section,
         draw(i, seed, 3) AS outcome,
         draw(i, seed, 2) >= 0.35 AND draw(i, seed, 4) < 0.6 AS cached,
         exp(3.5 + 0.9 * sqrt(-2 * ln(1 - draw(i, seed, 5))) * cos(2 * pi() * draw(i, seed, 6))) AS work
  FROM range(rows) t(i)
)
SELECT make_timestamp((1788660000000000
         + greatest(0, i * seconds * 1000 // rows * 1000 - floor(draw(i, seed, 7) * 2000000)))::BIGINT) AS logged_at,
       printf('%016x', hash(i, seed)) AS request_id,
       ['www', 'shop', 'static', 'm', 'blog', 'docs', 'accounts', 'support', 'status', 'partners', 'jobs', 'legacy']
         [1 + skewed(draw(i, seed, 8), 12)] || '.example.com' AS site,
       CASE WHEN section >= 0.35 THEN 'GET'
            ELSE ['GET', 'POST', 'PUT', 'DELETE', 'OPTIONS'][1 + skewed(draw(i, seed, 9), 5)] END AS method,
       CASE WHEN section < 0.35
              THEN '/api/v2/' || ['cart', 'search', 'orders', 'users', 'stock', 'reviews'][1 + page % 6] || '/' || page // 60
            WHEN section < 0.65 THEN '/assets/' || printf('%08x', hash(page % 2000) >> 32) || ['.js', '.css', '.webp'][1 + page % 2000 % 3]
            ELSE '/products/' || page END AS path,
       (CASE WHEN outcome < 0.86 THEN 200 WHEN outcome < 0.92 THEN 304 WHEN outcome < 0.95 THEN 302
             WHEN outcome < 0.985 THEN 404 WHEN outcome < 0.993 THEN 403 WHEN outcome < 0.996 THEN 429
             ELSE [500, 502, 503, 504][1 + skewed(draw(i, seed, 10), 4)] END)::USMALLINT AS status,
       (CASE WHEN outcome < 0.86 OR outcome >= 0.92 THEN 200 + skewed(draw(i, seed, 11), 2000000) END)::UINTEGER AS bytes_sent,
       round(CASE WHEN cached THEN work / 20 ELSE work + 1.5 END, 3) AS latency_ms,
       CASE WHEN NOT cached THEN round(work, 3) END AS upstream_ms,
       cached AS cache_hit,
       CASE WHEN hash(visitor, 1) % 5 < 2 THEN 1000000 + (hash(visitor, 2) % 900000000)::BIGINT END AS user_id,
       CASE WHEN hash(visitor, 3) % 25 > 0
            THEN ['US', 'DE', 'GB', 'IN', 'FR', 'BR', 'JP', 'CA', 'NL', 'ES', 'IT', 'AU', 'PL', 'MX', 'SE', 'KR', 'TR', 'ZA', 'NG', 'AR']
                   [1 + skewed(draw(visitor, seed, 12), 20)] END AS country,
       CASE WHEN draw(i, seed, 13) < 0.45 THEN 'https://site' || skewed(draw(i, seed, 14), 5000) || '.example.org/' END AS referrer,
       CASE WHEN hash(visitor, 4) % 12 = 0
              THEN 'Mozilla/5.0 (compatible; ' || ['Search', 'Index', 'Price', 'Uptime', 'Archive'][1 + visitor % 5] || 'Bot/2.' || visitor % 4 || ')'
            ELSE 'Mozilla/5.0 (' || ['Windows NT 10.0; Win64; x64', 'Macintosh; Intel Mac OS X 14_5', 'Linux; Android 15', 'X11; Linux x86_64']
                   [1 + visitor % 4] || ') AppleWebKit/537.36 Chrome/' || 150 - skewed(draw(visitor, seed, 15), 60) || '.0' END AS user_agent
FROM drawn;
