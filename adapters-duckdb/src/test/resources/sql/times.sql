-- a date string narrows the window
--= SELECT count(*) FROM flows WHERE timestamp >= 1774742400 AND timestamp < 1774746000
--+ Filter: timestamp IN {[1774742400..1774746000)}
--+ removed by the window: 22
SELECT count(*) FROM flows WHERE timestamp >= '2026-03-29' AND timestamp < '2026-03-29T03:00:00+02:00';

-- a fraction of a second is not rounded away
--= SELECT id FROM flows WHERE id IN (1, 2)
--- Not pushed down
SELECT id FROM flows WHERE timestamp BETWEEN '2026-03-28 22:00:00.4' AND '2026-03-28 22:00:53.9';

-- typed times follow the zone
--@ Europe/Paris
--= SELECT count(*) FROM flows WHERE timestamp >= 1774738800 AND timestamp < 1774749600
--+ Filter: timestamp IN {[1774738800..1774749600)}
SELECT count(*) FROM flows WHERE timestamp >= DATE '2026-03-29' AND timestamp < TIMESTAMP '2026-03-29 04:00:00';

-- the clock's other names
--= SELECT count(*) FROM flows WHERE timestamp >= 1774742400 AND timestamp < 1774778400 - 600
--- Not pushed down
SELECT count(*) FROM flows WHERE current_date <= timestamp AND timestamp < ago(INTERVAL 10 MINUTE) AND timestamp < current_timestamp;

-- epoch arithmetic narrows the window
--= SELECT count(*) FROM flows WHERE timestamp > 1774778400 - 3600
--+ removed by the window: 22
SELECT count(*) FROM flows WHERE timestamp > extract(epoch FROM now()) - 3600;

-- to_timestamp narrows the window
--+ Filter: timestamp IN {(..1774738800)}
SELECT count(*) FROM flows WHERE to_timestamp(timestamp) < '2026-03-28 23:00:00';

-- the last hour of the data
--+ Filter: timestamp IN {(1774774782..)}
SELECT count(*) FROM flows WHERE timestamp > (SELECT max(timestamp) - 3600 FROM flows);

-- a bucket against a date string
--= SELECT timestamp // 3600 * 3600 AS hour, count(*) FROM flows GROUP BY 1 HAVING hour >= 1774771200
SELECT timestamp // 3600 * 3600 AS hour, count(*) FROM flows GROUP BY 1 HAVING hour >= '2026-03-29 08:00:00';

-- a timestamp joins a datetime
--= SELECT count(*) FROM flows f JOIN logs l ON to_timestamp(f.timestamp) >= l.time AND f.id = l.id * 4
SELECT count(*) FROM flows f JOIN logs l ON f.timestamp >= l.time AND f.id = l.id * 4;

-- a time stays a time under the name of a timestamp field
SELECT timestamp FROM (SELECT to_timestamp(timestamp) AS timestamp FROM flows) WHERE timestamp < '2026-03-28 22:01:00';

-- a time stays a time under an aggregate and an alias
SELECT status, max(time) AS last FROM logs GROUP BY 1 HAVING min(time) > '2026-03-28 22:00:01' AND last > DATE '2026-03-29';

-- a timestamp is followed through CTEs and unions
--= SELECT 1774735200
WITH a(t) AS (SELECT min(timestamp) FROM flows UNION SELECT max(timestamp) FROM flows) SELECT * FROM a WHERE t < '2026-03-29';

-- a datetime against strings
--+ removed by the window: 4
SELECT time, path FROM logs WHERE time >= '2026-03-29 00:00:00' AND time < DATE '2026-03-29' + INTERVAL 3 HOUR;

-- buckets by remainder
--+ Answered by the scan alone
SELECT timestamp - timestamp % 300 AS bucket, proto, sum(bytes) FROM flows GROUP BY 1, 2 ORDER BY 1, 2;

-- buckets as Grafana writes them
--+ Answered by the scan alone
SELECT floor(timestamp / 600) * 600 AS "time", avg(packets) FROM flows GROUP BY 1 ORDER BY 1;

-- buckets through epoch and back
--+ Answered by the scan alone
SELECT to_timestamp(floor(extract(epoch FROM to_timestamp(timestamp)) / 900) * 900) AS t, count(*) FROM flows GROUP BY t ORDER BY t;

-- time_bucket ignores the zone
--@ Asia/Kolkata
--+ Answered by the scan alone
SELECT time_bucket(INTERVAL 7 HOUR, to_timestamp(timestamp)), time_bucket('1 day', to_timestamp(timestamp)), count(*) FROM flows GROUP BY ALL ORDER BY ALL;

-- time_bucket of a datetime
--+ Answered by the scan alone
SELECT time_bucket(INTERVAL '25 minutes', time) AS t, max(took) FROM logs GROUP BY 1 ORDER BY 1;

-- date_trunc in a fixed zone
--@ Etc/GMT+5
--+ Answered by the scan alone
SELECT date_trunc('day', time), date_trunc('week', time), date_trunc('hour', time), count(*) FROM logs GROUP BY ALL;

-- date_trunc while the clocks change
--@ Europe/Paris
--+ Not pushed down: merging
SELECT date_trunc('hour', time) AS h, extract(hour FROM time), time::DATE, count(*), avg(status) FROM logs GROUP BY ALL ORDER BY 1;

-- time functions take a timestamp field
--= SELECT date_trunc('hour', to_timestamp(timestamp)), time_bucket(INTERVAL 2 HOUR, to_timestamp(timestamp)), count(*) FROM flows GROUP BY ALL
--+ Answered by the scan alone
SELECT date_trunc('hour', timestamp) AS timestamp, time_bucket(INTERVAL 2 HOUR, timestamp), count(*) FROM flows GROUP BY ALL;

-- a calendar part of a timestamp field
--= SELECT extract(hour FROM to_timestamp(timestamp)), count(*) FROM flows GROUP BY 1
--+ Group by:
SELECT extract(hour FROM timestamp), count(*) FROM flows GROUP BY 1;

-- a timestamp field casts to a time
--@ Asia/Tokyo
--= SELECT to_timestamp(timestamp)::DATE, to_timestamp(min(timestamp)) FROM flows GROUP BY 1
--+ Group by:
SELECT timestamp::DATE, min(timestamp)::TIMESTAMPTZ FROM flows GROUP BY 1;

-- a date may be written with slashes
--= SELECT count(*) FROM flows WHERE timestamp >= 1774742400
--+ Filter: timestamp IN {[1774742400..)}
SELECT count(*) FROM flows WHERE timestamp >= '2026/03/29';

-- a date narrows the window
--= SELECT count(*) FROM flows WHERE to_timestamp(timestamp)::date = DATE '2026-03-29'
--+ Filter: timestamp IN {[1774742400..1774828799]}
--- Not pushed down
SELECT count(*) FROM flows WHERE timestamp::date = current_date;

-- a day of 23 hours narrows the window
--@ Europe/Paris
--= SELECT count(*) FROM flows WHERE date_trunc('day', to_timestamp(timestamp)) = '2026-03-29'
--+ Filter: timestamp IN {[1774738800..1774821599]}
SELECT count(*) FROM flows WHERE date_trunc('day', timestamp) = '2026-03-29';

-- dates between text and a date
--@ America/New_York
--= SELECT count(*) FROM flows WHERE to_timestamp(timestamp)::date BETWEEN '2026-03-27' AND DATE '2026-03-29' - 1
--+ Filter: timestamp IN {[1774584000..1774756799]}
SELECT count(*) FROM flows WHERE timestamp::date BETWEEN '2026-03-27' AND current_date - 1;

-- a day whose midnight is skipped
--@ Atlantic/Azores
--= SELECT count(*) FROM flows WHERE DATE '2026-03-29' <= date(to_timestamp(timestamp))
--+ Filter: timestamp IN {[1774746000..)}
SELECT count(*) FROM flows WHERE DATE '2026-03-29' <= date(timestamp);

-- a day with two midnights begins at the first
--@ America/Havana
--= SELECT count(*) FROM flows WHERE to_timestamp(timestamp)::date = '2020-11-01'
--+ Filter: timestamp IN {[1604203200..1604293199]}
SELECT count(*) FROM flows WHERE timestamp::date = '2020-11-01';

-- date_trunc of a day with two midnights is left to DuckDB
--@ America/Havana
--+ Not pushed down
SELECT count(*) FROM logs WHERE date_trunc('day', time) >= DATE '2020-11-01';

-- a day that began twice is no single stretch of time
--@ America/St_Johns
--= SELECT count(*) FROM flows WHERE to_timestamp(timestamp)::date >= '2010-11-07'
--+ Not pushed down
SELECT count(*) FROM flows WHERE timestamp::date >= '2010-11-07';

-- a month narrows the window
--@ Europe/Paris
--= SELECT count(*) FROM flows WHERE date_trunc('month', to_timestamp(timestamp)) = date_trunc('month', to_timestamp(1774778400))
--+ Filter: timestamp IN {[1772319600..1774994399]}
SELECT count(*) FROM flows WHERE date_trunc('month', timestamp) = date_trunc('month', now());

-- the date of a datetime narrows the window
--@ Europe/Paris
--+ IN {[1774738800000000..1774821599999999]}
--- Not pushed down
SELECT count(*) FROM logs WHERE time::date IN ('2026-03-29');
