package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.RecentMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The sampling rates that one stream's options have announced. A rate of 0 is an unknown one. */
public final class Rates {
  private static final int MAX_RATES = 4096;

  private final Map<Key, Long> rates = new RecentMap<>(MAX_RATES);
  private boolean hasInterfaces;
  private long ofAllSamplers;
  private boolean changed;

  /** What a rate applies to. */
  public enum Scope {
    DOMAIN,
    TEMPLATE,
    INTERFACE,
    SAMPLER
  }

  /** A sampler, an interface or a template by its ID, or the whole domain. */
  public record Key(Scope scope, long id) {}

  /** Returns whether this is news. */
  boolean set(Key key, long rate) {
    hasInterfaces |= key.scope() == Scope.INTERFACE;
    boolean isNews = !Objects.equals(rates.put(key, rate), rate);
    changed |= isNews;
    return isNews;
  }

  long of(Scope scope, long id) {
    return rates.isEmpty() ? 0 : rates.getOrDefault(new Key(scope, id), 0L);
  }

  long ofTemplateOrDomain(int template) {
    long rate = of(Scope.TEMPLATE, template);
    return rate != 0 ? rate : of(Scope.DOMAIN, 0);
  }

  /** The rate on which all samplers agree, for records that name none. */
  long ofAllSamplers() {
    if (changed) {
      changed = false;
      List<Long> distinct =
          rates.entrySet().stream()
              .filter(entry -> entry.getKey().scope() == Scope.SAMPLER)
              .map(Map.Entry::getValue)
              .distinct()
              .limit(2)
              .toList();
      ofAllSamplers = distinct.size() == 1 ? distinct.getFirst() : 0;
    }
    return ofAllSamplers;
  }

  boolean hasInterfaces() {
    return hasInterfaces;
  }

  Map<Key, Long> all() {
    return rates;
  }
}
