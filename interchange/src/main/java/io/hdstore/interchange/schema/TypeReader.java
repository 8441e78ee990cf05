package io.hdstore.interchange.schema;

import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.BlobKey;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.schema.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the keys that give a field of one dataset its type. */
final class TypeReader {
  private static final Pattern NUMERIC =
      Pattern.compile("numeric(?:\\( *([0-9]{1,4}) *(?:, *([0-9]{1,4}) *)?\\))?");
  private static final Pattern CODE = Pattern.compile("0|[1-9][0-9]{0,18}");
  private static final List<Mapping> NAMED =
      List.of(
          BigWhole.UINT128,
          BigWhole.INT256,
          BigWhole.UINT256,
          new BlobKey(),
          Notated.CHESS_MOVE,
          Notated.CHESS_FEN,
          Notated.NETWORK);

  private final JsonObject dataset;

  /** Fields of one type share an enumeration's tables. */
  private final Map<List<Object>, Enumeration> enumerations = new HashMap<>();

  TypeReader(JsonObject dataset) {
    this.dataset = dataset;
    if (dataset.has("enums")) {
      // One that no field uses must be right too.
      dataset
          .object("enums")
          .node()
          .propertyNames()
          .forEach(name -> enumeration(name, ValueType.UINT64, dataset));
    }
  }

  /** A nameless field of the entry's type. */
  Field read(JsonObject entry) {
    Field field = ofLabel(entry);
    if (entry.has("array")) {
      return array(field, entry);
    }
    return entry.has("enum") ? labelled(field, entry) : field;
  }

  /** The enum of the elements may stand beside the array, or inside it. */
  private Field array(Field bytes, JsonObject entry) {
    if (bytes.mapping() != null || bytes.type() != ValueType.BYTES) {
      throw entry.invalid("an \"array\" needs the type \"bytes\"");
    }
    JsonObject array = entry.object("array");
    array.allowOnly(List.of("type", "max_length", "enum", "precision", "scale"), Set.of());
    Field plain = read(array);
    Field element = entry.has("enum") ? labelled(plain, entry) : plain;
    return bytes.as(
        array.build(() -> new ArrayOf(element, array.count("max_length", ArrayOf.MAX_LENGTH))));
  }

  private Field labelled(Field field, JsonObject entry) {
    if (field.mapping() != null) {
      throw entry.invalid("only a plain unsigned integer can have an enum");
    }
    return field.as(enumeration(entry.text("enum"), field.type(), entry));
  }

  private static Field ofLabel(JsonObject entry) {
    String label = entry.text("type");
    Field bytes = new Field(0, "", ValueType.BYTES, false);
    Matcher numeric = NUMERIC.matcher(label);
    if (!label.equals("numeric")
        && entry.count("precision", 0) + (long) entry.count("scale", 0) > 0) {
      throw entry.invalid("\"precision\" and \"scale\" belong to the type \"numeric\"");
    }
    if (numeric.matches()) {
      int precision =
          numeric.group(1) == null ? entry.count("precision") : Integer.parseInt(numeric.group(1));
      int scale =
          numeric.group(2) == null ? entry.count("scale", 0) : Integer.parseInt(numeric.group(2));
      return bytes.as(entry.build(() -> new Decimal(precision, scale)));
    }
    return ValueType.named(label)
        .map(type -> new Field(0, "", type, false))
        .or(() -> NAMED.stream().filter(it -> it.label().equals(label)).findFirst().map(bytes::as))
        .orElseThrow(
            () -> entry.invalid("there is no type \"%s\". Use %s".formatted(label, labels())));
  }

  private static String labels() {
    return Stream.concat(
            Stream.of(ValueType.values()).map(ValueType::label), NAMED.stream().map(Mapping::label))
        .collect(Collectors.joining(", ", "", " or numeric(p,s)"));
  }

  private Enumeration enumeration(String name, ValueType type, JsonObject user) {
    if (!dataset.node().path("enums").has(name)) {
      throw user.invalid("\"enums\" has no \"" + name + "\"");
    }
    return enumerations.computeIfAbsent(
        List.of(name, type),
        _ -> {
          JsonObject entry =
              new JsonObject(
                  dataset.node().get("enums").get(name),
                  "the enum " + name + " in " + user.place());
          entry.allowOnly(List.of("values", "default"), Set.of("purpose"));
          Map<Long, String> labels = labels(entry.object("values"));
          String fallback = entry.has("default") ? entry.text("default") : null;
          return entry.build(() -> new Enumeration(name, type, labels, fallback));
        });
  }

  private static Map<Long, String> labels(JsonObject values) {
    Map<Long, String> labels = new HashMap<>();
    for (String code : values.node().propertyNames()) {
      if (!CODE.matcher(code).matches() || Long.parseUnsignedLong(code) < 0) {
        throw values.invalid("\"" + code + "\" is not a code from 0 to " + Long.MAX_VALUE);
      }
      labels.put(Long.parseLong(code), values.text(code));
    }
    return labels;
  }
}
