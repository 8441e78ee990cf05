package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Cursor;
import io.hdstore.domain.evaluation.Evaluator;
import io.hdstore.domain.evaluation.Node;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Vector;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Groups the rows of one block in an array first, so that keys are worked out, looked up and hashed
 * once for each of its groups. A row's slot is a number with a digit for each key: the code in a
 * dictionary that the key is made from, or else the key itself, where it varies little.
 */
final class BlockGroups {
  /** Fewer rows than this do not pay for the array. */
  private static final int LEAST_ROWS = 2 * Page.ROWS;

  private static final int ROWS_PER_SLOT = 2;
  private static final long TOO_MANY = 1L << ArrayTable.MAX_KEY_BITS;

  private final Stage stage;
  private final Cursor cursor;
  private final Evaluator evaluator;
  private final BlockHeader block;
  private final int[] varyingKeys;
  private final boolean hashesKeys;
  private final Map<Field, Digit> digits = new LinkedHashMap<>();
  private long slots = -1;
  private @Nullable ArrayTable table;
  private long[][] input = {};

  /** Its places are {@code count} codes from the least, and then one for null if there are any. */
  private record Digit(Node node, Coding coding, long least, long count, boolean nullable) {
    long radix() {
      return count + (nullable ? 1 : 0);
    }
  }

  /**
   * @param hashesKeys whether the rows would otherwise go to a hash table
   */
  BlockGroups(
      Stage stage,
      Cursor cursor,
      Evaluator evaluator,
      BlockHeader block,
      int[] varyingKeys,
      boolean hashesKeys) {
    this.stage = stage;
    this.cursor = cursor;
    this.evaluator = evaluator;
    this.block = block;
    this.varyingKeys = varyingKeys;
    this.hashesKeys = hashesKeys;
  }

  /** Whether it takes the selected rows. It starts once a page promises enough for each slot. */
  boolean takes(int page, int count) {
    long expected = (long) count * cursor.pagesFrom(page);
    if (table == null && expected >= LEAST_ROWS) {
      slots = slots < 0 ? chooseDigits() : slots;
      if (slots < TOO_MANY && slots * ROWS_PER_SLOT <= expected) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(slots - 1);
        Shape shape = new Shape(1, bits, stage.shape.folds(), stage.shape.rowCounter());
        table = new ArrayTable(shape);
        input = new long[shape.width()][];
        input[0] = new long[Page.ROWS];
      }
    }
    return table != null;
  }

  /** Adds the selected rows, whose states are in columns of the stage's shape. */
  void add(long[][] columns, int count) {
    Arrays.fill(input[0], 0);
    long weight = 1;
    for (Digit digit : digits.values()) {
      add(digit, weight, input[0], count);
      weight *= digit.radix();
    }
    System.arraycopy(columns, stage.shape.keyWords(), input, 1, input.length - 1);
    Objects.requireNonNull(table).add(input, 0, count);
  }

  /** The nodes that give the keys of the groups, from those that give the keys of rows. */
  Node[] keysOfGroups(Node[] ofRows) {
    Node[] nodes = ofRows.clone();
    for (int key : varyingKeys) {
      if (digits.containsKey(standIn(key))) {
        nodes[key] = evaluator.node(Expression.of(standIn(key)));
      }
    }
    return nodes;
  }

  boolean hasRows() {
    return table != null;
  }

  /**
   * Moves the cursor from the block to its groups. For each page of them it selects all, puts their
   * states in the columns, and tells the sink how many they are.
   */
  void forEachPage(long[][] columns, IntConsumer sink) {
    Groups groups = ArrayTable.merge(List.of(Objects.requireNonNull(table)));
    Map<Field, ColumnChunk> chunks = new HashMap<>();
    digits.forEach(
        (field, digit) -> chunks.put(field, takeLowest(digit, groups.columns()[0], groups.size())));
    cursor.open(groups.size(), chunks::get);
    int[] everyRow = {};
    for (int page = 0; page < Page.countFor(groups.size()); page++) {
      int from = page * Page.ROWS;
      int count = Page.rowsIn(page, groups.size());
      cursor.select(page, everyRow, count);
      for (int state = 1; state < groups.columns().length; state++) {
        columns[stage.shape.keyWords() + state - 1] =
            Arrays.copyOfRange(groups.columns()[state], from, from + count);
      }
      sink.accept(count);
    }
  }

  /** Returns how many slots there are, or too many if they would spare no work. */
  private long chooseDigits() {
    boolean sparesWork = hashesKeys;
    for (int key : varyingKeys) {
      Expression expression = stage.keys.expression(key);
      Map<Field, Digit> byCodes = byCodes(expression);
      Map<Field, Digit> byValue = byValue(key);
      if (byCodes != null && (byValue == null || slots(byCodes) <= 4 * slots(byValue))) {
        digits.putAll(byCodes);
        sparesWork |= !(expression instanceof Expression.FieldValue);
      } else if (byValue != null) {
        digits.putAll(byValue);
      } else {
        return TOO_MANY;
      }
    }
    return sparesWork ? slots(digits) : TOO_MANY;
  }

  private static long slots(Map<Field, Digit> digits) {
    return digits.values().stream()
        .mapToLong(Digit::radix)
        .reduce(1, (product, radix) -> Math.min(TOO_MANY, product * radix));
  }

  /** Null unless each field that the key reads has a dictionary, or only nulls. */
  private @Nullable Map<Field, Digit> byCodes(Expression key) {
    Set<Field> fields = new LinkedHashSet<>();
    Expression.collectFields(key, fields);
    Map<Field, Digit> found = new LinkedHashMap<>();
    for (Field field : fields) {
      ColumnChunk column = cursor.column(field);
      if (column == null) {
        continue;
      }
      if (!(column.coding(cursor.scratch()) instanceof DictionaryCoding dictionary)) {
        return null;
      }
      int entries = dictionary.entries().size();
      found.put(
          field, new Digit(evaluator.codes(field), dictionary, 0, entries, column.nulls() != null));
    }
    return found;
  }

  private @Nullable Map<Field, Digit> byValue(int key) {
    Span span = stage.keys.spanIn(block, key);
    if (span == null || Long.compareUnsigned(span.high() - span.low(), TOO_MANY) >= 0) {
      return null;
    }
    Node node = evaluator.node(stage.keys.expression(key));
    long count = span.high() - span.low() + 1;
    return Map.of(
        standIn(key), new Digit(node, IntegerCoding.WHOLE, span.low(), count, span.nullable()));
  }

  /** The column of the groups that holds a key itself. Its ID is that of no real field. */
  private static Field standIn(int key) {
    return new Field(-1 - key, "key", ValueType.INT64, true);
  }

  /** Adds the digit to each row's slot. */
  private static void add(Digit digit, long weight, long[] slots, int count) {
    Vector vector = digit.node().evaluate();
    long[] values = vector.values;
    long least = digit.least();
    if (!vector.hasNulls()) {
      for (int i = 0; i < count; i++) {
        slots[i] += (values[i] - least) * weight;
      }
      return;
    }
    long[] nulls = vector.nulls();
    long ofNull = digit.count();
    for (int i = 0; i < count; i++) {
      slots[i] += (((values[i] - least) & (nulls[i] - 1)) | (ofNull & -nulls[i])) * weight;
    }
  }

  /** Takes the lowest digit off each slot, and gives them as a column. */
  private static ColumnChunk takeLowest(Digit digit, long[] slots, int size) {
    long[] codes = new long[size];
    boolean[] nulls = new boolean[size];
    int radix = (int) digit.radix();
    for (int i = 0; i < size; i++) {
      int place = (int) slots[i] % radix;
      slots[i] = (int) slots[i] / radix;
      nulls[i] = place == digit.count();
      codes[i] = digit.least() + (nulls[i] ? 0 : place);
    }
    return ColumnChunk.of(digit.coding(), codes, digit.nullable() ? nulls : null);
  }
}
