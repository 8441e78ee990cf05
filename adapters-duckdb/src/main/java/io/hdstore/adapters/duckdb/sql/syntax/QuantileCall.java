package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.statistics.Fraction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call of an exact quantile whose fractions are written out.
 *
 * @param interpolates whether it gives a value between two that occur
 * @param givesList whether its fractions are a list
 */
public record QuantileCall(
    ObjectNode argument, List<Fraction> fractions, boolean interpolates, boolean givesList) {
  private static final Set<String> NAMES =
      Set.of("median", "quantile", "quantile_disc", "quantile_cont");
  private static final Pattern FRACTION = Pattern.compile("0|1|1\\.0{0,15}|0?\\.[0-9]{1,15}");
  private static final int MAX_FRACTIONS = 16;

  public static boolean isNamedBy(JsonNode node) {
    return NAMES.contains(Nodes.function(node));
  }

  /** Null for any other call or spelling. */
  public static @Nullable QuantileCall of(ObjectNode call) {
    List<ObjectNode> arguments = new ArrayList<>(Nodes.arguments(call));
    ObjectNode plain = call.deepCopy();
    JsonNode orders = call.path("order_bys").path("orders");
    // WITHIN GROUP (ORDER BY x) names the values.
    if (orders.size() == 1
        && arguments.size() == 1
        && !Nodes.function(call).equals("median")
        && !Nodes.hasType(orders.get(0), "DESCENDING")) {
      arguments.addFirst(Nodes.child(orders.get(0), "expression"));
      plain.remove("order_bys");
    }
    boolean isMedian = Nodes.function(call).equals("median");
    if (!Nodes.isPlainCall(plain)
        || Nodes.flag(call, "distinct")
        || arguments.size() != (isMedian ? 1 : 2)) {
      return null;
    }
    ObjectNode wanted = isMedian ? Build.literal("DECIMAL", "0.5") : arguments.getLast();
    boolean isList = Nodes.function(wanted).equals("list_value");
    List<ObjectNode> literals = isList ? Nodes.arguments(wanted) : List.of(wanted);
    if (literals.isEmpty()
        || literals.size() > MAX_FRACTIONS
        || !literals.stream().allMatch(QuantileCall::isFraction)) {
      return null;
    }
    return new QuantileCall(
        arguments.getFirst(),
        literals.stream().map(it -> new Fraction(new BigDecimal(Nodes.literalText(it)))).toList(),
        isMedian || Nodes.function(call).equals("quantile_cont"),
        isList);
  }

  private static boolean isFraction(ObjectNode node) {
    return !Nodes.literalKind(node).equals("STRING")
        && FRACTION.matcher(Nodes.literalText(node)).matches();
  }
}
