package io.hdstore.application.load;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that what a request says of a dataset is true of the dataset that exists. */
final class SchemaAgreement {
  private SchemaAgreement() {}

  /** Descriptions and the order of fields may differ, and the dataset may have grown. */
  static void requireSame(Schema given, Schema existing) {
    if (existing.includes(given)) {
      return;
    }
    List<String> wanted = facts(given);
    List<String> actual = facts(existing);
    List<String> onlyWanted = wanted.stream().filter(fact -> !actual.contains(fact)).toList();
    List<String> onlyActual = actual.stream().filter(fact -> !wanted.contains(fact)).toList();
    if (!onlyWanted.isEmpty() || !onlyActual.isEmpty()) {
      throw new Refusal(
          ErrorCode.DATASET_EXISTS,
          null,
          "the schema differs from that of the dataset "
              + existing.id()
              + only("schema", onlyWanted)
              + only("dataset", onlyActual));
    }
  }

  static void requireTimeField(String name, Schema schema) {
    Field time = schema.timeField();
    if (time == null || !time.equals(new FieldNames(schema).field(name))) {
      throw new Refusal(
          ErrorCode.INVALID_REQUEST,
          null,
          "the time field of %s is %s, and not %s"
              .formatted(schema.id(), time == null ? "absent" : time.name(), Refusal.quote(name)));
    }
  }

  /** One file replaces a lookup table, and a request that means to add records must not. */
  static void requireWayOfLoading(Loader.Repeat repeat, @Nullable Schema schema) {
    if (schema == null
        || (repeat instanceof Loader.Repeat.ByContent content && !content.oneOfSeveral())) {
      return;
    }
    if (schema.isLookup() != (repeat instanceof Loader.Repeat.Replace)) {
      throw new Refusal(
          ErrorCode.INVALID_REQUEST,
          null,
          schema.id()
              + (schema.isLookup()
                  ? " is a lookup table, so it cannot be added to, only replaced by one file"
                  : " is not a lookup table, so it cannot be replaced"));
    }
  }

  private static String only(String owner, List<String> facts) {
    return facts.isEmpty() ? "" : "; only the " + owner + " has " + FieldNames.list(facts.stream());
  }

  private static List<String> facts(Schema schema) {
    List<String> facts = new ArrayList<>();
    for (Field field : schema.shownFields()) {
      facts.add(
          "%s (%s%s)"
              .formatted(
                  FieldNames.key(field.name()),
                  field.nullable() ? "nullable " : "",
                  field.mapping() == null ? field.typeLabel() : field.mapping()));
    }
    Field time = schema.timeField();
    if (time != null) {
      facts.add("the time field " + FieldNames.key(time.name()));
    }
    facts.add(
        schema.isBatchedByTime()
            ? "batches of " + schema.interval() + " seconds"
            : schema.isLookup()
                ? "\"lookup\""
                : "batches by " + FieldNames.key(schema.batchField().name()));
    return facts;
  }
}
