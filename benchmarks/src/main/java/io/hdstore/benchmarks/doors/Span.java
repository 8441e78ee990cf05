package io.hdstore.benchmarks.doors;

import java.time.Duration;

/** A window in Unix seconds. */
record Span(long from, long to) {
  Span shortenedBy(long seconds) {
    return new Span(from + seconds, to);
  }

  Span last(Duration length) {
    return new Span(from + (to - from - length.toSeconds()) / 60 * 60, to);
  }

  /** Fills in {@code $from} and {@code $to}. */
  String fill(String text) {
    return text.replace("$from", "" + from).replace("$to", "" + to);
  }
}
