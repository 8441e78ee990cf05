package io.hdstore.adapters.collector.netflow;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/** One exporter's streams, within a bound. Those that were heard longest ago are forgotten. */
public final class Streams {
  private static final int MAX_STREAMS = 1024;
  private static final long MAX_WEIGHT = 8 << 20;

  private final SequencedMap<Stream.Key, Stream> streams = new LinkedHashMap<>(4, 0.75f, true);

  /** The streams from before a restart that have not been heard since. */
  private final Set<Stream.Key> restored = new HashSet<>();

  private long weight;
  private boolean grew;
  private boolean unsaved;

  /** About how many bytes of memory they take. */
  public long weight() {
    return weight;
  }

  /** Whether there is something new to save since the last call. */
  public boolean takeNews() {
    boolean news = unsaved;
    unsaved = false;
    return news;
  }

  public List<Stream.Saved> save() {
    return streams.values().stream()
        .filter(stream -> stream.hasTemplates() || !stream.rates().all().isEmpty())
        .map(Stream::save)
        .toList();
  }

  public void restore(Stream.Saved saved) {
    heard(saved.key()).restore(saved);
    restored.add(saved.key());
    trim();
  }

  Stream heard(Stream.Key key) {
    Stream stream = streams.get(key);
    if (stream == null) {
      stream = new Stream(key);
      streams.put(key, stream);
      grew = true;
    }
    if (!restored.isEmpty()) {
      restored.remove(key);
    }
    return stream;
  }

  /**
   * Gives a new stream the templates and rates of the only one that it can have been before a
   * restart, since a socket or a NAT may have changed its port meanwhile.
   */
  void inherit(Stream stream, int templateId) {
    Stream.Key key = stream.key();
    List<Stream> earlier =
        restored.stream()
            .filter(old -> old.format() == key.format() && old.domain() == key.domain())
            .map(streams::get)
            .filter(old -> old != null && old.template(templateId) != null)
            .toList();
    if (earlier.size() == 1) {
      Stream.Key old = earlier.getFirst().key();
      stream.restore(earlier.getFirst().save());
      Stream samplers = streams.get(old.inDomain(Stream.Key.ANY_DOMAIN));
      if (samplers != null) {
        heard(key.inDomain(Stream.Key.ANY_DOMAIN)).restore(samplers.save());
      }
      streams.remove(old);
      restored.remove(old);
      changedIf(true);
    }
  }

  void setRate(Stream.Key owner, Rates.Key key, long rate) {
    changedIf(heard(owner).rates().set(key, rate));
    if (streams.size() > MAX_STREAMS) {
      restored.remove(streams.pollFirstEntry().getKey());
    }
  }

  long rateInAnyDomain(Stream.Key key, long sampler) {
    Stream all = streams.get(key.inDomain(Stream.Key.ANY_DOMAIN));
    return all == null ? 0 : all.rates().of(Rates.Scope.SAMPLER, sampler);
  }

  void changedIf(boolean isNews) {
    grew |= isNews;
    unsaved |= isNews;
  }

  /** Brings the streams back within their bounds, after a datagram. */
  void trim() {
    if (!grew) {
      return;
    }
    grew = false;
    weight = streams.values().stream().mapToLong(Stream::weight).sum();
    while (streams.size() > MAX_STREAMS || weight > MAX_WEIGHT) {
      Stream eldest = streams.pollFirstEntry().getValue();
      restored.remove(eldest.key());
      weight -= eldest.weight();
    }
  }
}
