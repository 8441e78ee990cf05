package io.hdstore.adapters.collector.netflow;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One exporter's streams, within a bound. Those that were heard longest ago are forgotten. */
public final class Streams {
  private static final int MAX_STREAMS = 1024;
  private static final long MAX_WEIGHT = 8 << 20;

  private final SequencedMap<Stream.Key, Stream> streams = new LinkedHashMap<>(4, 0.75f, true);

  /** The streams from before a restart that have not been heard since. */
  private final Set<Stream.Key> restored = new HashSet<>();

  private @Nullable Announcers announcers;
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
    return streams.values().stream().filter(Stream::knowsAnything).map(Stream::save).toList();
  }

  public void restore(Stream.Saved saved) {
    heard(saved.key()).restore(saved);
    restored.add(saved.key());
    announcers = null;
    trim();
  }

  Stream heard(Stream.Key key) {
    Stream stream = streams.get(key);
    if (stream == null) {
      stream = new Stream(key);
      streams.put(key, stream);
      grew = true;
      announcers = null;
    }
    if (!restored.isEmpty()) {
      restored.remove(key);
    }
    return stream;
  }

  /**
   * Gives a new stream the templates and rates of the only one that it can have been before a
   * socket or a NAT changed its port: one whose numbering it continues, or one from before a
   * restart.
   */
  void inherit(Stream stream, int templateId, int sequenceNumber) {
    Stream.Key key = stream.key();
    List<Stream> earlier =
        streams.values().stream()
            .filter(old -> old.key().sharesDomainWith(key) && old.hasFlows())
            .filter(old -> restored.contains(old.key()) || old.sequence().expects(sequenceNumber))
            .filter(old -> old.template(templateId) != null)
            .toList();
    if (earlier.size() == 1) {
      Stream.Key old = earlier.getFirst().key();
      stream.restore(earlier.getFirst().save());
      Stream samplers = streams.get(old.inDomain(Stream.Key.ANY_DOMAIN));
      if (samplers != null) {
        heard(key.inDomain(Stream.Key.ANY_DOMAIN)).restore(samplers.save());
      }
      if (restored.remove(old)) {
        streams.remove(old);
      }
      changedIf(true);
    }
  }

  /** A stream's template, or else an announcer's. */
  @Nullable Template template(Stream stream, int id) {
    Stream owner = announcers().knowing(stream.key(), stream, it -> it.template(id) != null);
    return owner == null ? null : owner.template(id);
  }

  /** A stream's rates, or if it has none, an announcer's. */
  Rates rates(Stream stream) {
    Stream owner = announcers().knowing(stream.key(), stream, it -> !it.rates().all().isEmpty());
    return (owner == null ? stream : owner).rates();
  }

  void setRate(Stream.Key owner, Rates.Key key, long rate) {
    changedIf(heard(owner).rates().set(key, rate));
    if (streams.size() > MAX_STREAMS) {
      restored.remove(streams.pollFirstEntry().getKey());
    }
  }

  long rateInAnyDomain(Stream.Key key, long sampler) {
    Stream.Key any = key.inDomain(Stream.Key.ANY_DOMAIN);
    Stream all = announcers().knowing(any, streams.get(any), _ -> true);
    return all == null ? 0 : all.rates().of(Rates.Scope.SAMPLER, sampler);
  }

  @Nullable Stream find(Stream.Key key) {
    return streams.get(key);
  }

  void changedIf(boolean isNews) {
    grew |= isNews;
    unsaved |= isNews;
    if (isNews) {
      announcers = null;
    }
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
      announcers = null;
    }
  }

  private Announcers announcers() {
    if (announcers == null) {
      announcers = Announcers.among(streams.values());
    }
    return announcers;
  }
}
