package io.hdstore.interchange.schema;

import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in words what a field's values are, where its SQL type does not. */
public final class FieldNotes {
  private static final int MAX_LABELS = 24;

  private FieldNotes() {}

  /** Its purpose, unit and labels, or nothing. */
  public static String of(Field field) {
    String purpose = field.purpose();
    String meaning = meaning(field);
    if (purpose.contains(meaning)) {
      return purpose;
    }
    return purpose.isEmpty() ? meaning : purpose + ". " + meaning;
  }

  private static String meaning(Field field) {
    return switch (field.mapping()) {
      case Enumeration enumeration -> labels(enumeration);
      case ArrayOf array -> meaning(array.element());
      case DeltaTime time -> "Unix " + time.unit().label();
      case null, default -> field.type() == ValueType.TIMESTAMP ? "Unix seconds" : "";
    };
  }

  private static String labels(Enumeration enumeration) {
    List<String> labels =
        Stream.concat(
                enumeration.labels().values().stream(),
                Stream.ofNullable(enumeration.defaultLabel()))
            .distinct()
            .sorted(Comparator.comparing(label -> label.chars().allMatch(Character::isDigit)))
            .toList();
    int more = labels.size() - MAX_LABELS;
    return labels.stream()
        .limit(MAX_LABELS)
        .collect(Collectors.joining(", ", "Labels: ", more > 0 ? " and " + more + " more" : ""));
  }
}
