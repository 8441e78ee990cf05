package io.hdstore.domain.value;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives an address the label of the longest network that holds it. The networks are flattened into
 * stretches that cover all addresses, so a match is one binary search.
 */
public final class NetworkMap {
  private static final Value.Address LAST = new Value.Address(-1, -1);

  /** Wider networks come first. Of equal ones, the last wins: that with the least label. */
  private static final Comparator<Entry> NESTING =
      Comparator.<Entry, Value>comparing(entry -> entry.network().first())
          .thenComparingInt(entry -> entry.network().prefix())
          .thenComparing(Entry::label, Comparator.nullsFirst(Comparator.<Value>reverseOrder()));

  /** The two halves of each stretch's first address. */
  private final long[] starts;

  private final List<@Nullable Value> labels = new ArrayList<>();

  public record Entry(Network network, @Nullable Value label) {}

  public NetworkMap(List<Entry> entries) {
    List<Entry> sorted = new ArrayList<>(entries);
    // This keeps an IPv6 network such as ::/0 from labelling IPv4 addresses.
    sorted.add(new Entry(Network.IPV4, null));
    sorted.sort(NESTING);
    starts = new long[2 * (2 * sorted.size() + 1)];
    begin(new Value.Address(0, 0), null);
    Deque<Entry> open = new ArrayDeque<>();
    for (Entry entry : sorted) {
      closeBefore(entry.network().first(), open);
      begin(entry.network().first(), entry.label());
      open.push(entry);
    }
    closeBefore(LAST, open);
  }

  public @Nullable Value labelOf(Value.Address address) {
    int low = 0;
    int high = labels.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (start(middle).compareTo(address) <= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return labels.get(low);
  }

  /** How many stretches it has, which bounds the ranges of any of its sets. */
  public int size() {
    return labels.size();
  }

  /** The addresses that have a label which passes the test. */
  public ValueSet where(Predicate<Value> test) {
    List<Range> ranges = new ArrayList<>();
    Value.Address first = null;
    for (int stretch = 0; stretch < labels.size(); stretch++) {
      Value label = labels.get(stretch);
      boolean passes = label != null && test.test(label);
      if (passes && first == null) {
        first = start(stretch);
      } else if (!passes && first != null) {
        ranges.add(Range.closed(first, before(start(stretch))));
        first = null;
      }
    }
    if (first != null) {
      ranges.add(Range.closed(first, LAST));
    }
    return ValueSet.of(ranges);
  }

  private void closeBefore(Value.Address address, Deque<Entry> open) {
    while (!open.isEmpty() && open.getFirst().network().last().compareTo(address) < 0) {
      Value.Address last = open.pop().network().last();
      begin(after(last), open.isEmpty() ? null : open.getFirst().label());
    }
  }

  private void begin(Value.Address first, @Nullable Value label) {
    if (!labels.isEmpty() && start(labels.size() - 1).equals(first)) {
      labels.removeLast();
    }
    starts[2 * labels.size()] = first.high();
    starts[2 * labels.size() + 1] = first.low();
    labels.add(label);
  }

  private Value.Address start(int stretch) {
    return new Value.Address(starts[2 * stretch], starts[2 * stretch + 1]);
  }

  private static Value.Address after(Value.Address address) {
    return new Value.Address(address.high() + (address.low() == -1 ? 1 : 0), address.low() + 1);
  }

  private static Value.Address before(Value.Address address) {
    return new Value.Address(address.high() - (address.low() == 0 ? 1 : 0), address.low() - 1);
  }
}
