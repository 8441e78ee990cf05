package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Four datasets with the same fields, one for each way of making batches. */
final class Tables {
  private static final List<Field> DECLARED = new ArrayList<>();

  /** Unique in its dataset. */
  static final Field ID = field("id", ValueType.INT64, false);

  static final Field TS = field("ts", ValueType.TIMESTAMP, false);
  static final Field SEEN = field("seen", ValueType.DATETIME, false);
  static final Field TENANT = field("tenant", ValueType.STRING, false);
  static final Field SHARD = field("shard", ValueType.INT32, false);
  static final Field PROTO = field("proto", ValueType.UINT8, false);
  static final Field GRADE = field("grade", ValueType.INT16, true);
  static final Field ROUTER = field("router", ValueType.IPV6, true);
  static final Field FLAG = field("flag", ValueType.BOOLEAN, true);

  /** Heavy-tailed, and far below its type's limit. */
  static final Field SIZE = field("size", ValueType.UINT64, false);

  /** Quarters, whose sum is the same in any order. */
  static final Field PRICE = field("price", ValueType.DOUBLE, true);

  static final Field V4 = field("v4", ValueType.IPV4, false);
  static final Field IP = field("ip", ValueType.IPV6, true);
  static final Field LABEL = field("label", ValueType.STRING, true);

  static {
    field("i8", ValueType.INT8, true);
    field("i16", ValueType.INT16, false);
    field("i32", ValueType.INT32, true);
    field("i64", ValueType.INT64, true);
    field("u16", ValueType.UINT16, false);
    field("u32", ValueType.UINT32, true);
    field("u64", ValueType.UINT64, true);
    field("f32", ValueType.FLOAT, true);
    field("f64", ValueType.DOUBLE, true);
    field("payload", ValueType.BYTES, true);
    field("expires", ValueType.DATETIME, true);
  }

  static final List<Field> FIELDS = List.copyOf(DECLARED);

  /** The fields with only a few values, which summaries can be kept for. */
  static final List<Field> CATEGORIES = List.of(TENANT, SHARD, PROTO, GRADE, ROUTER, FLAG);

  static final List<Field> INTEGERS = where(field -> field.type().isInteger());
  static final List<Field> REALS = where(field -> field.kind() == Kind.REAL);
  static final List<Field> ADDRESSES = where(field -> field.kind() == Kind.ADDRESS);

  /** The large one. */
  static final Schema EVENTS = Schema.byTime("events", FIELDS, TS);

  static final Schema LOGS = new Schema("logs", "logs", FIELDS, SEEN, SEEN, 300);
  static final Schema TENANTS = new Schema("tenants", "tenants", FIELDS, null, TENANT, 60);
  static final Schema SHARDS = new Schema("shards", "shards", FIELDS, TS, SHARD, 60);
  static final List<Schema> ALL = List.of(EVENTS, LOGS, TENANTS, SHARDS);

  private Tables() {}

  private static Field field(String name, ValueType type, boolean nullable) {
    DECLARED.add(new Field(DECLARED.size(), name, type, nullable));
    return DECLARED.getLast();
  }

  private static List<Field> where(Predicate<Field> wanted) {
    return FIELDS.stream().filter(wanted).toList();
  }
}
