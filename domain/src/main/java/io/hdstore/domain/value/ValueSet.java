package io.hdstore.domain.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of values of one kind, held as ranges that are ordered and do not overlap. */
public final class ValueSet {
  public static final ValueSet NONE = new ValueSet(List.of());
  public static final ValueSet ALL = new ValueSet(List.of(Range.ALL));

  private final List<Range> ranges;

  private ValueSet(List<Range> ranges) {
    this.ranges = ranges;
  }

  public static ValueSet of(Range range) {
    return range.isEmpty() ? NONE : new ValueSet(List.of(range));
  }

  public static ValueSet ofValues(Collection<? extends Value> values) {
    return of(values.stream().map(Range::of).toList());
  }

  /** The union of ranges in any order. */
  public static ValueSet of(Collection<Range> ranges) {
    List<Range> sorted = new ArrayList<>(ranges);
    sorted.removeIf(Range::isEmpty);
    sorted.sort(ValueSet::compareLows);
    List<Range> merged = new ArrayList<>(sorted.size());
    for (Range range : sorted) {
      if (merged.isEmpty() || leavesGap(merged.getLast(), range)) {
        merged.add(range);
      } else if (endsLater(range, merged.getLast())) {
        Range last = merged.removeLast();
        merged.add(new Range(last.low(), last.includesLow(), range.high(), range.includesHigh()));
      }
    }
    return new ValueSet(Collections.unmodifiableList(merged));
  }

  public List<Range> ranges() {
    return ranges;
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  public ValueSet union(ValueSet other) {
    return of(Stream.concat(ranges.stream(), other.ranges.stream()).toList());
  }

  public ValueSet intersect(ValueSet other) {
    return complement().union(other.complement()).complement();
  }

  public ValueSet complement() {
    List<Range> gaps = new ArrayList<>(ranges.size() + 1);
    Value low = null;
    boolean includesLow = false;
    for (Range range : ranges) {
      if (range.low() != null) {
        gaps.add(new Range(low, includesLow, range.low(), !range.includesLow()));
      }
      if (range.high() == null) {
        return new ValueSet(Collections.unmodifiableList(gaps));
      }
      low = range.high();
      includesLow = !range.includesHigh();
    }
    gaps.add(new Range(low, includesLow, null, false));
    return new ValueSet(Collections.unmodifiableList(gaps));
  }

  public boolean contains(Value value) {
    return overlaps(value, value);
  }

  /** Whether the set holds any value from {@code min} to {@code max}. */
  public boolean overlaps(Value min, Value max) {
    int index = firstReaching(min);
    return index < ranges.size() && !ranges.get(index).startsAfter(max);
  }

  /** Whether one range holds every value from {@code min} to {@code max}. */
  public boolean covers(Value min, Value max) {
    int index = firstReaching(max);
    return index < ranges.size() && !ranges.get(index).startsAfter(min);
  }

  /** The ranges that hold a value from {@code min} to {@code max}. */
  public List<Range> rangesBetween(Value min, Value max) {
    int end = firstReaching(max);
    if (end < ranges.size() && !ranges.get(end).startsAfter(max)) {
      end++;
    }
    return ranges.subList(firstReaching(min), end);
  }

  private int firstReaching(Value value) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ranges.get(middle).endsBefore(value)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int compareLows(Range a, Range b) {
    if (a.low() == null || b.low() == null) {
      return Boolean.compare(a.low() != null, b.low() != null);
    }
    int order = a.low().compareTo(b.low());
    return order != 0 ? order : Boolean.compare(b.includesLow(), a.includesLow());
  }

  private static boolean leavesGap(Range first, Range second) {
    return first.high() != null
        && second.low() != null
        && first.high().compareTo(second.low())
            < (first.includesHigh() || second.includesLow() ? 0 : 1);
  }

  private static boolean endsLater(Range a, Range b) {
    if (a.high() == null || b.high() == null) {
      return b.high() != null;
    }
    return a.high().compareTo(b.high()) > (a.includesHigh() ? -1 : 0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueSet that && ranges.equals(that.ranges);
  }

  @Override
  public int hashCode() {
    return ranges.hashCode();
  }

  @Override
  public String toString() {
    return ranges.toString();
  }
}
