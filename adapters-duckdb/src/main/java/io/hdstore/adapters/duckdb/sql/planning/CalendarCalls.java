package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Calls and casts that give the same for every time within one minute. */
final class CalendarCalls {
  /** Units of {@code date_part} and {@code date_trunc}, and functions that give one part. */
  private static final Set<String> PARTS =
      Set.of(
          ("minute hour day dayofmonth dow dayofweek weekday isodow doy dayofyear week weekofyear"
                  + " yearweek month quarter year isoyear dayname monthname last_day")
              .split(" "));

  private static final Pattern FINER_IN_STRFTIME =
      Pattern.compile("%(?!-?[aAwudbhBmyYGHIpMjUWVxzZ])");
  private static final Pattern FINER_IN_TO_CHAR = Pattern.compile("(?i)SS|MS|US|FF");

  /** A zone that is given by its offset may have seconds in it. */
  private static final Pattern ZONE_NAME = Pattern.compile("[A-Za-z_/-]+");

  private CalendarCalls() {}

  /** The argument that is the time, or null if the node is no such call. */
  static @Nullable ObjectNode timeIn(ObjectNode node) {
    ObjectNode time = Nodes.castType(node).equals("DATE") ? Nodes.child(node, "child") : of(node);
    return time == null ? null : beforeChangeOfZone(time);
  }

  private static @Nullable ObjectNode of(ObjectNode call) {
    List<ObjectNode> arguments = Nodes.arguments(call);
    String name = Nodes.function(call);
    if (arguments.size() != 2) {
      return arguments.size() == 1 && PARTS.contains(name) ? arguments.getFirst() : null;
    }
    ObjectNode first = arguments.getFirst();
    ObjectNode last = arguments.getLast();
    return switch (name) {
      case "date_trunc", "date_part" ->
          PARTS.contains(Nodes.lower(Nodes.literalText(first))) ? last : null;
      case "strftime" -> lacks(last, FINER_IN_STRFTIME) ? first : null;
      case "to_char" -> lacks(last, FINER_IN_TO_CHAR) ? first : null;
      default -> null;
    };
  }

  private static boolean lacks(ObjectNode format, Pattern finer) {
    return Nodes.literalKind(format).equals("STRING")
        && !finer.matcher(Nodes.literalText(format)).find();
  }

  /** {@code AT TIME ZONE} moves a time by whole minutes. */
  private static ObjectNode beforeChangeOfZone(ObjectNode time) {
    List<ObjectNode> arguments = Nodes.arguments(time);
    return Nodes.function(time).equals("timezone")
            && arguments.size() == 2
            && Nodes.literalKind(arguments.getFirst()).equals("STRING")
            && ZONE_NAME.matcher(Nodes.literalText(arguments.getFirst())).matches()
        ? arguments.getLast()
        : time;
  }
}
