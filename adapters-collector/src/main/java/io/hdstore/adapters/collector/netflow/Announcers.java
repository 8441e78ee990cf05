package io.hdstore.adapters.collector.netflow;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The streams of an exporter's ports that have never carried a flow. Their templates and rates must
 * be meant for its other ports, while a port with flows of its own may be another program's.
 */
record Announcers(List<Stream> newestFirst) {
  /** Each set of records may search them all. */
  private static final int MAX_ANNOUNCERS = 64;

  static Announcers among(Collection<Stream> oldestFirst) {
    Set<Integer> portsWithFlows =
        oldestFirst.stream()
            .filter(Stream::hasFlows)
            .map(stream -> stream.key().port())
            .collect(Collectors.toSet());
    return new Announcers(
        List.copyOf(oldestFirst).reversed().stream()
            .filter(stream -> !portsWithFlows.contains(stream.key().port()))
            .filter(Stream::knowsAnything)
            .limit(MAX_ANNOUNCERS)
            .toList());
  }

  /** The first that passes the test: the own stream, and then the announcers of its domain. */
  @Nullable Stream knowing(Stream.Key key, @Nullable Stream own, Predicate<Stream> knows) {
    if (own != null && knows.test(own)) {
      return own;
    }
    for (Stream other : newestFirst) {
      if (other.key().sharesDomainWith(key) && knows.test(other)) {
        return other;
      }
    }
    return null;
  }
}
