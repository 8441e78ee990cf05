package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Labels for the codes of an unsigned integer. Every code without one reads as the default label.
 * With no default, such a code cannot be stored.
 */
public final class Enumeration implements Mapping {
  public static final int MAX_LABELS = 65_536;
  private static final int MAX_LABEL_LENGTH = 256;
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  private final String name;
  private final ValueType type;
  private final SortedMap<Long, String> labels;
  private final @Nullable String defaultLabel;
  private final Map<String, Long> codes = new HashMap<>();
  private final LabelTable table;
  private final ValueSet unlabelled;

  /** Fields are keys of maps in every scan, so their hash must not read all labels. */
  private final int hash;

  public Enumeration(
      String name, ValueType type, Map<Long, String> labels, @Nullable String defaultLabel) {
    require(
        type.isInteger() && !type.holds(Value.of(-1)),
        "an enum needs an unsigned integer type of up to 64 bits");
    require(
        !labels.isEmpty() && labels.size() <= MAX_LABELS,
        "an enum needs 1 to " + MAX_LABELS + " values");
    this.name = name;
    this.type = type;
    this.labels = Collections.unmodifiableSortedMap(new TreeMap<>(labels));
    this.defaultLabel = defaultLabel;
    for (Map.Entry<Long, String> entry : this.labels.entrySet()) {
      long code = entry.getKey();
      String label = entry.getValue();
      require(type.holds(Value.of(code)), "the code " + code + " does not fit " + type.label());
      checkLabel(label, Long.toString(code));
      require(
          codes.putIfAbsent(label, code) == null || label.equals(defaultLabel),
          "two codes have the label \"" + label + "\", which only the default may be");
    }
    if (defaultLabel != null) {
      checkLabel(defaultLabel, "");
    }
    table = new LabelTable(this.labels, Objects.requireNonNullElse(defaultLabel, ""));
    unlabelled =
        ValueSet.ofValues(labels.keySet().stream().map(code -> Value.of((long) code)).toList())
            .complement();
    hash = Objects.hash(name, type, this.labels, defaultLabel);
  }

  public String name() {
    return name;
  }

  public SortedMap<Long, String> labels() {
    return labels;
  }

  public @Nullable String defaultLabel() {
    return defaultLabel;
  }

  /** A quick test that every code has a label. It may say no where the labels have gaps. */
  public boolean namesAll(Column.Longs column) {
    long least = labels.firstKey();
    long span = labels.lastKey() - least;
    if (span != labels.size() - 1L) {
      return false;
    }
    long[] values = column.values();
    long signs = 0;
    for (int row = 0; row < column.size(); row++) {
      signs |= values[row] | (values[row] - least) | (span - (values[row] - least));
    }
    return signs >= 0;
  }

  /** The label that this code alone has, or null. */
  public @Nullable String ownLabel(long code) {
    String label = labels.get(code);
    return label == null || label.equals(defaultLabel) ? null : label;
  }

  /** The code that alone has this label, or null. */
  public @Nullable Long ownCode(String label) {
    return label.equals(defaultLabel) ? null : codes.get(label);
  }

  /** The code under which a label is stored. A default that has none gets the greatest free one. */
  public @Nullable Long code(String label) {
    Long code = codes.get(label);
    if (code != null || !label.equals(defaultLabel)) {
      return code;
    }
    long free = type.width() == Long.BYTES ? Long.MAX_VALUE : (1L << (8 * type.width())) - 1;
    while (labels.containsKey(free)) {
      free--;
    }
    return free < 0 ? null : free;
  }

  /** The least code that reads as the default label, or null if none does. */
  public @Nullable Long firstDefaultCode() {
    long code = 0;
    while (ownLabel(code) != null) {
      code++;
    }
    return defaultLabel != null && type.holds(Value.of(code)) ? code : null;
  }

  /** The codes whose labels pass the test. */
  public ValueSet codesWhere(Predicate<Value.Bytes> test) {
    List<Range> ranges = new ArrayList<>();
    labels.forEach(
        (code, label) -> {
          if (test.test(Value.of(label))) {
            ranges.add(Range.of(Value.of((long) code)));
          }
        });
    if (defaultLabel != null && test.test(Value.of(defaultLabel))) {
      ranges.addAll(unlabelled.ranges());
    }
    return ValueSet.of(ranges);
  }

  @Override
  public ValueType storedType() {
    return type;
  }

  @Override
  public String label() {
    return type.label();
  }

  @Override
  public SqlType sqlType() {
    return SqlType.of(SqlType.Name.TEXT);
  }

  @Override
  public boolean holdsEveryValue() {
    return defaultLabel != null;
  }

  @Override
  public boolean holds(Value stored) {
    return defaultLabel != null || !unlabelled.contains(stored);
  }

  @Override
  public Column show(Column stored) {
    return table.labelsOf(stored);
  }

  @Override
  public ValueSet stored(ValueSet shown) {
    return codesWhere(shown::contains);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Enumeration that
        && hash == that.hash
        && name.equals(that.name)
        && type == that.type
        && labels.equals(that.labels)
        && Objects.equals(defaultLabel, that.defaultLabel);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return label() + " " + labels + (defaultLabel == null ? "" : " or " + defaultLabel);
  }

  /** Files and statements may give a number or a label, so the two must never be confused. */
  private static void checkLabel(String label, String ownNumber) {
    require(
        !label.isBlank()
            && label.length() <= MAX_LABEL_LENGTH
            && label.indexOf('\0') < 0
            && StandardCharsets.UTF_8.newEncoder().canEncode(label),
        "a label must be text of 1 to " + MAX_LABEL_LENGTH + " characters");
    require(
        !NUMBER.matcher(label).matches() || label.equals(ownNumber),
        "the label \"" + label + "\" would be taken for a code");
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new IllegalArgumentException(rule);
    }
  }
}
