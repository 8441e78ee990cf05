package io.hdstore.adapters.duckdb.traces;

import io.hdstore.adapters.duckdb.files.Refusals;
import io.hdstore.application.load.Bookmark;
import io.hdstore.application.load.TraceReader;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trace that has been read to its end, and whose events wait in a spool. */
final class SpooledTrace implements TraceReader.Trace {
  private final Findings findings;
  private final Spool spool;
  private final Resolution resolution;
  private final Times times;
  private final Page scratch = new Page();
  private @Nullable Layout layout;
  private Piece piece = new Piece(0, List.of());
  private long given;

  SpooledTrace(Findings findings, Spool spool) {
    this.findings = findings;
    this.spool = spool;
    this.resolution = new Resolution(findings);
    this.times = new Times(findings);
  }

  @Override
  public Set<String> missingHashes() {
    return resolution.missing();
  }

  @Override
  public void define(Map<String, String> meanings) {
    findings.glossary.define(meanings);
  }

  @Override
  public Schema extend(Schema schema) {
    Map<String, Findings.Shape> shapes = resolution.shapes();
    times.reshape(shapes);
    layout = new Layout(schema, shapes);
    return layout.schema();
  }

  @Override
  public @Nullable Rows next() {
    try {
      byte[] packed = spool.next();
      if (packed == null) {
        return null;
      }
      piece = Piece.unpack(packed, scratch);
      List<Cells> cells = times.convert(resolution.resolve(piece.cells(), given));
      given += piece.size();
      return Objects.requireNonNull(layout).rows(piece.size(), cells);
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }

  @Override
  public long[] hashesOfLast(int count) {
    return Arrays.copyOfRange(piece.hashes(), piece.size() - count, piece.size());
  }

  @Override
  public long records() {
    return findings.records;
  }

  @Override
  public @Nullable Bookmark bookmark() {
    return findings.isGzipped ? null : findings.context.bookmark();
  }

  @Override
  public List<String> notices() {
    return Stream.of(
            ending(),
            resolution.notices(),
            times.notices(),
            Objects.requireNonNull(layout).notices())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public void close() {
    try {
      spool.close();
    } catch (IOException failure) {
      // The load's outcome is settled by now, and a failure here must not hide it.
      System.getLogger(getClass().getName())
          .log(System.Logger.Level.DEBUG, "Cannot remove a trace's temporary file", failure);
    }
  }

  private List<String> ending() {
    String loaded = "; it is loaded up to its last whole event";
    if (findings.endsEarly) {
      return List.of("The trace is cut off at line " + (findings.lineBreaks + 1) + loaded);
    } else if (!findings.hasText) {
      return List.of("The trace is empty");
    } else if (findings.openBrackets > 0) {
      return List.of("The trace has no closing bracket, so it may be cut off" + loaded);
    } else if (Boolean.TRUE.equals(findings.isRunning)) {
      return List.of("The trace has a start event and no end, so it may be cut off" + loaded);
    }
    return List.of();
  }
}
