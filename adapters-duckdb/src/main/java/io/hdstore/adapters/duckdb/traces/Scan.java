package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Futures;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

/** One reading of a trace. This thread inflates it, and the executor helps to parse it. */
final class Scan {
  private static final int DEPTH = 4;

  private final Findings findings = new Findings();
  private final Deque<ChunkParser> idle = new ArrayDeque<>();
  private final Executor executor;

  /** Takes the packed pieces in the file's order. */
  interface Sink {
    void accept(byte[] piece) throws IOException;
  }

  private record Job(Chunks.Chunk chunk, ChunkParser parser, FutureTask<ChunkParser.Parsed> task) {}

  Scan(Executor executor) {
    this.executor = executor;
  }

  /** What has been read, also if reading failed. */
  Findings findings() {
    return findings;
  }

  void read(Path file, Sink sink, Loader.Progress progress) throws IOException {
    Deque<Job> jobs = new ArrayDeque<>();
    try (TraceBytes bytes = new TraceBytes(file)) {
      Chunks chunks = new Chunks(bytes);
      for (Chunks.Chunk chunk; (chunk = chunks.next()) != null; ) {
        jobs.add(start(chunk));
        if (jobs.size() == DEPTH) {
          chunks.recycle(finish(jobs, sink));
          progress.advanced(findings.records, bytes.fraction());
        }
      }
      while (!jobs.isEmpty()) {
        finish(jobs, sink);
      }
      Refusal obstacle = chunks.obstacle();
      if (obstacle != null) {
        throw here(obstacle);
      }
      findings.endsEarly |= bytes.wasCutOff();
      findings.isGzipped = bytes.isGzipped();
    } finally {
      jobs.forEach(job -> job.task().cancel(false));
    }
  }

  private Job start(Chunks.Chunk chunk) {
    ChunkParser parser = idle.isEmpty() ? new ChunkParser() : idle.pop();
    Job job = new Job(chunk, parser, new FutureTask<>(() -> parser.parse(chunk)));
    executor.execute(job.task());
    return job;
  }

  /** Takes the result of the first job, and gives its chunk. */
  private Chunks.Chunk finish(Deque<Job> jobs, Sink sink) throws IOException {
    Job first = jobs.getFirst();
    // Rather than wait, it does the jobs that no other thread has begun.
    jobs.stream().takeWhile(_ -> !first.task().isDone()).forEach(job -> job.task().run());
    jobs.removeFirst();
    ChunkParser.Parsed parsed = Futures.resultOf(first.task());
    idle.push(first.parser());
    if (findings.endsEarly) {
      if (parsed.findings().hasText) {
        throw here(ChunkParser.breaksOff());
      }
      return first.chunk();
    }
    findings.add(parsed.findings());
    if (parsed.damage() != null) {
      throw here(parsed.damage());
    }
    for (byte[] piece : parsed.pieces()) {
      sink.accept(piece);
    }
    return first.chunk();
  }

  private Refusal here(Refusal damage) {
    return damage.at("line " + (findings.lineBreaks + 1));
  }
}
