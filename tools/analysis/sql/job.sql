-- The questions about a whole job, as views of the tables of a rocprof-rs dataset.
-- It runs unchanged on DuckDB and on Spark. Times are nanoseconds, and a median of two is the lower.

-- Hosts are numbered by their first ranks.
CREATE OR REPLACE TEMPORARY VIEW hosts AS
SELECT host, boot_id, min(realtime_offset_ns) AS realtime_offset_ns,
       row_number() OVER (ORDER BY min(rank), host, boot_id) AS host_id
FROM processes
GROUP BY host, boot_id;

-- A process's part is whole once it is in `processes`, so every question joins with this.
CREATE OR REPLACE TEMPORARY VIEW members AS
SELECT p.process, p.rank, p.host, h.host_id, h.realtime_offset_ns
FROM processes p JOIN hosts h ON h.host = p.host AND h.boot_id = p.boot_id;

CREATE OR REPLACE TEMPORARY VIEW job AS
SELECT count(DISTINCT rank) AS ranks, max(world_size) AS world_size, count(DISTINCT host) AS hosts,
       count(*) AS processes, max(schema_version) AS schema_version
FROM processes;

-- The ranks that are missing, were cut short or have lost records.
CREATE OR REPLACE TEMPORARY VIEW incomplete_ranks AS
WITH bounds AS (
    SELECT CAST(rank AS BIGINT) AS rank FROM processes
    UNION SELECT -1
    UNION SELECT coalesce(max(world_size), 0) FROM processes
), runs AS (
    SELECT rank + 1 AS first_rank, lead(rank) OVER (ORDER BY rank) - 1 AS last_rank FROM bounds
)
SELECT 'missing' AS problem, first_rank, last_rank, CAST(NULL AS STRING) AS host FROM runs WHERE first_rank <= last_rank
UNION ALL SELECT 'cut short', rank, rank, host FROM processes WHERE cut_short
UNION ALL SELECT 'lost records', rank, rank, host FROM processes WHERE lost > 0
ORDER BY first_rank, problem;

-- Each moment of a GPU goes to the first of these that holds: it computes, communicates, copies or is idle.
CREATE OR REPLACE TEMPORARY VIEW time_split AS
WITH work AS (
    SELECT process, gpu, start_ns, start_ns + duration_ns AS end_ns,
           CASE role WHEN 'compute' THEN 0 WHEN 'communication' THEN 1 ELSE 2 END AS level
    FROM kernels
    UNION ALL
    SELECT process, gpu, start_ns, start_ns + duration_ns, 2 FROM copies WHERE gpu IS NOT NULL
), covered AS (
    SELECT *, max(CASE WHEN level = 0 THEN end_ns ELSE 0 END) OVER earlier AS computing_until,
           max(CASE WHEN level <= 1 THEN end_ns ELSE 0 END) OVER earlier AS communicating_until,
           max(end_ns) OVER earlier AS busy_until
    FROM work
    WINDOW earlier AS (PARTITION BY process, gpu ORDER BY start_ns ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
), unions AS (
    SELECT process, gpu, max(end_ns) - min(start_ns) AS total_ns,
           sum(CASE WHEN level = 0 THEN greatest(end_ns - greatest(start_ns, computing_until), 0) ELSE 0 END) AS computing,
           sum(CASE WHEN level <= 1 THEN greatest(end_ns - greatest(start_ns, communicating_until), 0) ELSE 0 END) AS communicating,
           sum(greatest(end_ns - greatest(start_ns, busy_until), 0)) AS busy
    FROM covered
    GROUP BY process, gpu
)
SELECT rank, host, gpu, total_ns, computing AS compute_ns, communicating - computing AS communication_ns,
       busy - communicating AS copy_ns, total_ns - busy AS idle_ns
FROM unions JOIN members USING (process)
ORDER BY rank, gpu, total_ns;

CREATE OR REPLACE TEMPORARY VIEW kernel_totals AS
SELECT name, rank, min(host) AS host, CASE WHEN min(gpu) = max(gpu) THEN min(gpu) END AS gpu,
       sum(launches) AS launches, sum(total_ns) AS total_ns
FROM (SELECT name, process, gpu, count(*) AS launches, sum(duration_ns) AS total_ns FROM kernels GROUP BY name, process, gpu) k
JOIN members USING (process)
GROUP BY name, rank;

-- `step 1` and `step 2` both count as `step N`. A pattern that has only one name keeps that.
CREATE OR REPLACE TEMPORARY VIEW range_totals AS
WITH totals AS (
    SELECT pattern, rank, min(host) AS host, min(name) AS first_name, max(name) AS last_name,
           count(*) AS visits, sum(duration_ns) AS total_ns
    FROM (SELECT process, pattern, name, duration_ns FROM ranges WHERE kind <> 'mark') r JOIN members USING (process)
    GROUP BY pattern, rank
)
SELECT CASE WHEN min(first_name) OVER alike = max(last_name) OVER alike THEN first_name ELSE pattern END AS name,
       pattern, rank, host, visits, total_ns
FROM totals
WINDOW alike AS (PARTITION BY pattern);

-- The steps are the repeated ranges that take longest, of those that are called so if there are any.
CREATE OR REPLACE TEMPORARY VIEW steps AS
WITH chosen AS (
    SELECT pattern
    FROM (SELECT pattern, max(visits) AS visits, sum(total_ns) AS total_ns FROM range_totals GROUP BY pattern) t
    WHERE visits > 1
    ORDER BY lower(pattern) LIKE 'step%' OR lower(pattern) LIKE 'iter%' OR pattern LIKE 'ProfilerStep%' DESC, total_ns DESC, pattern
    LIMIT 1
)
SELECT name, row_number() OVER (PARTITION BY process, name ORDER BY r.start_ns) AS visit, rank, host, duration_ns,
       start_ns + realtime_offset_ns AS start_ns
FROM (SELECT process, pattern, name, start_ns, duration_ns FROM ranges WHERE kind <> 'mark') r
JOIN chosen USING (pattern) JOIN members USING (process);

-- For each of those totals: the least, the median, the most, and who is furthest from the median.
CREATE OR REPLACE TEMPORARY VIEW spreads AS
WITH totals AS (
    SELECT 'time' AS subject, 'compute' AS name, 0 AS visit, rank, host, gpu, compute_ns AS total_ns, 0 AS start_ns FROM time_split
    UNION ALL SELECT 'time', 'communication', 0, rank, host, gpu, communication_ns, 1 FROM time_split
    UNION ALL SELECT 'time', 'copy', 0, rank, host, gpu, copy_ns, 2 FROM time_split
    UNION ALL SELECT 'time', 'idle', 0, rank, host, gpu, idle_ns, 3 FROM time_split
    UNION ALL SELECT 'kernel', name, 0, rank, host, gpu, total_ns, 0 FROM kernel_totals
    UNION ALL SELECT 'range', name, 0, rank, host, NULL, total_ns, 0 FROM range_totals
    UNION ALL SELECT 'step', name, visit, rank, host, NULL, duration_ns, start_ns FROM steps
), ordered AS (
    SELECT *, row_number() OVER (PARTITION BY subject, name, visit ORDER BY total_ns) AS place,
           count(*) OVER (PARTITION BY subject, name, visit) AS ranks
    FROM totals
), measured AS (
    SELECT *, min(total_ns) OVER alike AS min_ns, max(total_ns) OVER alike AS max_ns, min(start_ns) OVER alike AS first_ns,
           max(CASE WHEN 2 * place - ranks IN (0, 1) THEN total_ns END) OVER alike AS median_ns
    FROM ordered
    WINDOW alike AS (PARTITION BY subject, name, visit)
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY subject, name, visit ORDER BY abs(total_ns - median_ns) DESC, rank, gpu) AS oddness
    FROM measured
)
SELECT subject, name, visit, first_ns, ranks, min_ns, median_ns, max_ns, rank AS outlier, host, gpu
FROM ranked
WHERE oddness = 1;

CREATE OR REPLACE TEMPORARY VIEW time_across_ranks AS
SELECT name, ranks, min_ns, median_ns, max_ns, outlier, host, gpu FROM spreads WHERE subject = 'time' ORDER BY first_ns;

CREATE OR REPLACE TEMPORARY VIEW kernels_across_ranks AS
SELECT name, ranks, min_ns, median_ns, max_ns, outlier, host, gpu FROM spreads WHERE subject = 'kernel' ORDER BY max_ns DESC, name;

CREATE OR REPLACE TEMPORARY VIEW ranges_across_ranks AS
SELECT name, ranks, min_ns, median_ns, max_ns, outlier, host FROM spreads WHERE subject = 'range' ORDER BY max_ns DESC, name;

CREATE OR REPLACE TEMPORARY VIEW step_times AS
SELECT name, visit, ranks, min_ns, median_ns, max_ns, outlier, host FROM spreads WHERE subject = 'step' ORDER BY first_ns, name, visit;

-- Each GPU's part in each collective, by its host's wall clock.
CREATE OR REPLACE TEMPORARY VIEW arrivals AS
SELECT communicator, sequence, name, communicator_size, launch_bytes AS bytes, m.process, m.rank, host_id, gpu,
       gpu_start_ns + realtime_offset_ns AS start_ns, gpu_duration_ns AS duration_ns
FROM collectives c JOIN members m ON m.process = c.process
WHERE launch_bytes IS NOT NULL AND communicator <> 0;

-- These collectives end on all ranks at about the same time. So the median of the gaps between the ends on a host
-- and on its anchor, the first host among them, is how far their wall clocks are apart.
CREATE OR REPLACE TEMPORARY VIEW anchors AS
WITH ends AS (
    SELECT communicator, sequence, host_id, max(start_ns + duration_ns) AS end_ns
    FROM arrivals
    WHERE name IN ('AllGather', 'AllReduce', 'AllToAll', 'ReduceScatter')
    GROUP BY communicator, sequence, host_id
), gaps AS (
    SELECT host_id, first_value(host_id) OVER together AS anchor, (first_value(end_ns) OVER together) - end_ns AS gap_ns
    FROM ends
    WINDOW together AS (PARTITION BY communicator, sequence ORDER BY host_id)
), pairs AS (
    SELECT host_id, anchor, count(*) AS collectives, row_number() OVER (PARTITION BY host_id ORDER BY anchor) AS choice,
           CAST(percentile_disc(0.5) WITHIN GROUP (ORDER BY gap_ns) AS BIGINT) AS gap_ns,
           CAST(percentile_disc(0.75) WITHIN GROUP (ORDER BY gap_ns) - percentile_disc(0.25) WITHIN GROUP (ORDER BY gap_ns) AS BIGINT) AS error_ns
    FROM gaps
    WHERE host_id <> anchor
    GROUP BY host_id, anchor
    HAVING count(*) >= 4
)
SELECT host_id, anchor, collectives, gap_ns, error_ns FROM pairs WHERE choice = 1;

-- Add `realtime_offset_ns` and `correction_ns` to a host's times to put them on the job's clock.
-- With no `error_ns`, its wall clock is trusted.
CREATE OR REPLACE TEMPORARY VIEW clocks AS
SELECT h.host_id, host, boot_id, realtime_offset_ns,
       coalesce(a.gap_ns, 0) + coalesce(b.gap_ns, 0) + coalesce(c.gap_ns, 0) AS correction_ns,
       a.error_ns + coalesce(b.error_ns, 0) + coalesce(c.error_ns, 0) AS error_ns,
       coalesce(a.collectives, 0) AS collectives
FROM hosts h
LEFT JOIN anchors a ON a.host_id = h.host_id
LEFT JOIN anchors b ON b.host_id = a.anchor
LEFT JOIN anchors c ON c.host_id = b.anchor
ORDER BY h.host_id;

-- The same parts, on the job's clock: how long each waited for the last to come, whose `place` is 1.
CREATE OR REPLACE TEMPORARY VIEW waits AS
WITH aligned AS (
    SELECT communicator, sequence, name, communicator_size, bytes, process, rank, gpu, duration_ns,
           start_ns + correction_ns AS start_ns
    FROM arrivals JOIN clocks USING (host_id)
), placed AS (
    SELECT *, row_number() OVER (PARTITION BY communicator, sequence ORDER BY start_ns DESC, rank, gpu) AS place,
           count(*) OVER together AS present, (max(start_ns) OVER together) - start_ns AS wait_ns
    FROM aligned
    WINDOW together AS (PARTITION BY communicator, sequence)
)
SELECT *, max(CASE WHEN 2 * place - present IN (1, 2) THEN wait_ns END) OVER (PARTITION BY communicator, sequence) AS median_wait_ns
FROM placed
WHERE present > 1;

-- One row for each collective. Its latency is its time on the rank where that was shortest.
CREATE OR REPLACE TEMPORARY VIEW matched_collectives AS
SELECT communicator, sequence, min(name) AS name, max(communicator_size) AS ranks, max(bytes) AS bytes,
       min(start_ns) AS start_ns, min(duration_ns) AS latency_ns, sum(wait_ns) AS wait_ns,
       max(CASE WHEN place = 1 THEN rank END) AS last_rank
FROM waits
GROUP BY communicator, sequence;

CREATE OR REPLACE TEMPORARY VIEW collective_kinds AS
SELECT name, ranks, bytes, count(*) AS count, sum(latency_ns) AS latency_ns, sum(wait_ns) AS wait_ns,
       CAST(bytes AS DOUBLE) * count(*) / greatest(sum(latency_ns), 1)
       * CASE WHEN name = 'AllReduce' THEN 2 * (ranks - 1) WHEN name IN ('Broadcast', 'Reduce') THEN ranks ELSE ranks - 1 END
       / greatest(ranks, 1) AS bus_gb_per_s
FROM matched_collectives
GROUP BY name, ranks, bytes
ORDER BY 5 DESC, name, ranks, bytes;

-- Who kept the others waiting, worst first. A communicator's first collective is left out, as ranks start apart.
CREATE OR REPLACE TEMPORARY VIEW stragglers AS
WITH totals AS (
    SELECT process, gpu, count(*) AS collectives, sum(wait_ns) AS wait_ns,
           sum(CASE WHEN place = 1 THEN 1 ELSE 0 END) AS last_count,
           sum(CASE WHEN place = 1 THEN median_wait_ns ELSE 0 END) AS late_ns
    FROM waits
    WHERE sequence > 0
    GROUP BY process, gpu
)
SELECT rank, host, gpu, late_ns, last_count, collectives, wait_ns
FROM totals JOIN members USING (process)
ORDER BY late_ns DESC, rank, gpu;
