package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Sequence;
import io.hdstore.domain.flow.FlowField;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** What is known of the messages from one port, protocol and observation domain of an exporter. */
public final class Stream {
  private static final int MAX_TEMPLATES = 1024;

  private final Key key;
  private final Sequence sequence;
  private final SequencedMap<Integer, Template> templates = new LinkedHashMap<>(4, 0.75f, true);
  private final Rates rates = new Rates();
  private long templateWeight;
  private long bootMs;
  private boolean hasFlows;

  /** Two programs on one host differ by their ports, and may give one ID to two templates. */
  public record Key(int port, FlowField.Format format, long domain) {
    /** Holds the samplers of all domains, since Cisco announces them in a domain of their own. */
    static final long ANY_DOMAIN = -1;

    Key inDomain(long other) {
      return new Key(port, format, other);
    }

    boolean sharesDomainWith(Key other) {
      return format == other.format && domain == other.domain;
    }
  }

  /** What outlives a restart. */
  public record Saved(
      Key key,
      long bootMs,
      boolean hasFlows,
      Map<Integer, Definition> templates,
      Map<Rates.Key, Long> rates) {}

  Stream(Key key) {
    this.key = key;
    sequence = new Sequence(key.format() != FlowField.Format.NETFLOW9);
  }

  Key key() {
    return key;
  }

  Sequence sequence() {
    return sequence;
  }

  Rates rates() {
    return rates;
  }

  long bootMs() {
    return bootMs;
  }

  @Nullable Template template(int id) {
    return templates.get(id);
  }

  boolean knowsAnything() {
    return hasTemplates() || !rates.all().isEmpty();
  }

  boolean hasFlows() {
    return hasFlows;
  }

  /** Returns whether this is news. */
  boolean carriedFlows() {
    boolean isNews = !hasFlows;
    hasFlows = true;
    return isNews;
  }

  boolean hasTemplates() {
    return !templates.isEmpty();
  }

  /** Returns whether this is news. */
  boolean define(int id, Definition definition) {
    Template old = templates.get(id);
    if (old != null && old.definition().equals(definition)) {
      return false;
    }
    if (old == null && templates.size() == MAX_TEMPLATES) {
      old = templates.pollFirstEntry().getValue();
    }
    Template template = Template.compile(definition);
    templates.put(id, template);
    templateWeight += template.weight() - (old == null ? 0 : old.weight());
    return true;
  }

  /** Returns whether this is news. Some exporters work it out anew each time, to the second. */
  boolean bootedAt(long ms) {
    boolean isNews = Math.abs(ms - bootMs) > 1000;
    bootMs = ms;
    return isNews;
  }

  /** About how many bytes of memory it takes. */
  long weight() {
    return 512 + templateWeight + 96L * rates.all().size();
  }

  Saved save() {
    Map<Integer, Definition> definitions = new LinkedHashMap<>();
    templates.forEach((id, template) -> definitions.put(id, template.definition()));
    return new Saved(key, bootMs, hasFlows, definitions, new LinkedHashMap<>(rates.all()));
  }

  void restore(Saved saved) {
    bootMs = saved.bootMs();
    hasFlows = saved.hasFlows();
    saved.templates().forEach(this::define);
    saved.rates().forEach(rates::set);
  }
}
