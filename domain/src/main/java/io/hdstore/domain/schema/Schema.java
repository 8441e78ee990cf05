package io.hdstore.domain.schema;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's fields, and how its records fall into batches.
 *
 * @param id the name of its SQL table
 * @param name its readable name
 * @param timeField its time index, if it has one
 * @param batchField the field that batch IDs are made from, usually the time index
 * @param interval the seconds in a batch, when batches are made from the time index
 * @param recordLength the bytes in a fixed-width record if the schema gives them, and otherwise 0
 * @param indexes what its blocks keep besides their data
 */
public record Schema(
    String id,
    String name,
    List<Field> fields,
    @Nullable Field timeField,
    Field batchField,
    long interval,
    int recordLength,
    IndexSettings indexes) {
  public static final long DEFAULT_INTERVAL = 60;
  public static final int MAX_FIELDS = 1000;

  /** The batch field of a lookup table, which users do not see. Each load has a greater value. */
  public static final Field VERSION =
      new Field(Character.MAX_VALUE, "hd_version", ValueType.INT64, false);

  private static final long MAX_INTERVAL = 366L * 24 * 3600;
  private static final String BROADCASTS = "#broadcast";
  private static final Pattern ID =
      Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}(" + BROADCASTS + ")?");

  public Schema {
    fields = List.copyOf(fields);
    require(
        ID.matcher(id).matches(),
        id,
        "an ID is 1 to 63 letters, digits, '_', '-' or '.', and starts with no '-' or '.'");
    require(
        !fields.isEmpty() && fields.size() <= MAX_FIELDS,
        id,
        "it needs 1 to " + MAX_FIELDS + " fields");
    Set<String> names = new HashSet<>();
    Set<Integer> ids = new HashSet<>();
    for (Field field : fields) {
      require(
          !field.name().isBlank() && field.name().chars().noneMatch(Character::isISOControl),
          id,
          "a field's name is empty or holds a control character");
      require(
          names.add(field.name().toLowerCase(Locale.ROOT)),
          id,
          "two fields are named " + field.name() + ", and SQL ignores letter case");
      require(
          field.id() >= 0 && ids.add(field.id()),
          id,
          "field " + field.name() + " has no ID of its own");
    }
    require(
        interval >= 1 && interval <= MAX_INTERVAL,
        id,
        "time_index_interval must be 1 to " + MAX_INTERVAL + " seconds");
    if (timeField != null) {
      require(
          fields.contains(timeField) && !timeField.nullable(),
          id,
          "the time index " + timeField.name() + " must be a field that is not nullable");
      require(
          timeField.type().isTime() || isPlainInteger(timeField),
          id,
          "the time index "
              + timeField.name()
              + " must be a timestamp, a datetime or an integer of up to 64 bits");
    }
    require(
        fields.contains(batchField) && !batchField.nullable(),
        id,
        "the batch ID " + batchField.name() + " must be a field that is not nullable");
    require(
        batchField.equals(timeField)
            || isPlainInteger(batchField)
            || batchField.type() == ValueType.STRING,
        id,
        "the batch ID "
            + batchField.name()
            + " must be the time index, a string or an integer of up to 64 bits");
    indexes = new IndexedFields(id, fields).bind(indexes);
  }

  public Schema(
      String id,
      String name,
      List<Field> fields,
      @Nullable Field timeField,
      Field batchField,
      long interval) {
    this(id, name, fields, timeField, batchField, interval, 0);
  }

  public Schema(
      String id,
      String name,
      List<Field> fields,
      @Nullable Field timeField,
      Field batchField,
      long interval,
      int recordLength) {
    this(id, name, fields, timeField, batchField, interval, recordLength, IndexSettings.DEFAULT);
  }

  /** A dataset in batches of one minute. */
  public static Schema byTime(String id, List<Field> fields, Field timeField) {
    return new Schema(id, id, fields, timeField, timeField, DEFAULT_INTERVAL);
  }

  /** The dataset with this ID, in any letter case. */
  public static Optional<Schema> find(List<Schema> datasets, String id) {
    return datasets.stream().filter(schema -> schema.id.equalsIgnoreCase(id)).findFirst();
  }

  /** What a caller is told of a dataset that does not exist, or that a policy hides. */
  public static HdException unknown(String id) {
    return new HdException(ErrorCode.UNKNOWN_DATASET, "There is no dataset \"" + id + "\"");
  }

  /** The ID under which a node keeps a dataset's broadcast writes, apart from its other records. */
  public static String broadcastsOf(String id) {
    return id + BROADCASTS;
  }

  public Schema broadcasts() {
    return new Schema(
        broadcastsOf(id), name, fields, timeField, batchField, interval, recordLength, indexes);
  }

  /** This schema with other index settings. It fails if they do not suit its fields. */
  public Schema withIndexes(IndexSettings settings) {
    return new Schema(id, name, fields, timeField, batchField, interval, recordLength, settings);
  }

  /** This schema with the index settings of a newer one, as far as it has their fields. */
  public Schema indexedAs(IndexSettings settings) {
    return settings.equals(indexes)
        ? this
        : withIndexes(new IndexedFields(id, fields).restrict(settings));
  }

  public boolean holdsBroadcasts() {
    return id.endsWith(BROADCASTS);
  }

  /** This schema, unless its ID is one that only a storage node may use. */
  public Schema requirePublic() {
    require(!holdsBroadcasts(), id, "an ID holds no '#'");
    return this;
  }

  /** A table that has no time, and that each load replaces. */
  public static Schema lookup(String id, String name, List<Field> fields) {
    List<Field> stored = Stream.concat(Stream.of(VERSION), fields.stream()).toList();
    require(!fields.isEmpty(), id, "it needs a field");
    return new Schema(id, name, stored, null, VERSION, DEFAULT_INTERVAL);
  }

  public boolean isLookup() {
    return timeField == null && batchField.equals(VERSION);
  }

  /** The fields that users load and read. */
  public List<Field> shownFields() {
    return isLookup() ? fields.stream().filter(field -> !field.equals(VERSION)).toList() : fields;
  }

  /** The field with this name, in any letter case. */
  public Optional<Field> field(String name) {
    return fields.stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst();
  }

  /**
   * Whether this schema is the older one, perhaps with more nullable fields and more labels. The
   * datasets' IDs, their index settings and all descriptions may differ.
   */
  public boolean includes(Schema older) {
    return equals(older) || Growth.includes(this, older);
  }

  /**
   * This schema with the nullable fields and the labels that only the other has.
   *
   * @throws HdException if the two disagree, or if stored records would change their meaning
   */
  public Schema extendedBy(Schema other) {
    return Growth.extend(this, other);
  }

  public boolean isBatchedByTime() {
    return batchField.equals(timeField);
  }

  /** How many values of the batch field one batch spans. */
  public long batchWidth() {
    if (!isBatchedByTime()) {
      return 1;
    }
    return batchField.type() == ValueType.DATETIME ? interval * 1_000_000 : interval;
  }

  private static boolean isPlainInteger(Field field) {
    return field.mapping() == null && field.type().isInteger() && field.width() <= Long.BYTES;
  }

  static void require(boolean condition, String id, String rule) {
    if (!condition) {
      throw invalid(id, rule);
    }
  }

  static HdException invalid(String id, String rule) {
    return new HdException(
        ErrorCode.INVALID_SCHEMA, "Cannot use the schema of \"" + id + "\": " + rule);
  }
}
