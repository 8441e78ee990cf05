package io.hdstore.adapters.duckdb.traces;

import io.hdstore.adapters.duckdb.files.Refusals;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.TraceReader;
import io.hdstore.domain.column.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;

/** Reads traces from the local disk. Any thread may use it. */
public final class LocalTraceReader implements TraceReader {
  private static final int HEAD = 512;
  private static final Pattern NAME = Pattern.compile("\\.pfw(\\.gz)?$", Pattern.CASE_INSENSITIVE);

  /** How every version of DFTracer begins an event. */
  private static final Pattern START =
      Pattern.compile(
          "[\\ufeff\\s\\[]*+\\{(\"id\":\"?\\d+\"?,)?\"name\":\"[^\"]*\",\"cat\":\"[^\"]*\","
              + "(?=[^{}]*\"pid\":)(?=[^{}]*\"tid\":)(?=[^{}]*\"ph\":)");

  @Override
  public boolean recognizes(Path file, String name) {
    if (NAME.matcher(name).find()) {
      return true;
    }
    try (TraceBytes bytes = new TraceBytes(file)) {
      byte[] head = new byte[HEAD];
      int length = 0;
      for (int count = 0; count >= 0 && (length += count) < HEAD; ) {
        count = bytes.read(head, length, HEAD - length);
      }
      return START.matcher(Texts.decode(head, 0, length)).lookingAt();
    } catch (IOException unreadable) {
      // Whichever reader is tried next says why.
      return false;
    }
  }

  @Override
  public Trace read(Path file, Executor executor, Loader.Progress progress) {
    try {
      Spool spool = new Spool();
      try {
        Scan scan = new Scan(executor);
        scan.read(file, spool::add, progress);
        return new SpooledTrace(scan.findings(), spool);
      } catch (IOException | RuntimeException failure) {
        spool.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }

  @Override
  public Hashes hashesIn(List<Path> files, Executor executor, Loader.Progress progress) {
    Glossary all = new Glossary();
    for (Path file : files) {
      Scan scan = new Scan(executor);
      try {
        if (recognizes(file, file.toString())) {
          scan.read(file, _ -> {}, progress);
        }
      } catch (IOException | Refusal damage) {
        // The file's own load reports it. Its hashes may be garbled, so none is used.
        continue;
      }
      all.add(scan.findings().glossary, 0);
    }
    return all::meaningsOf;
  }
}
