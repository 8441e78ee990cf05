package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.AddressNumbers;
import io.hdstore.domain.flow.TcpFlags;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rewrites what our dialect adds into DuckDB's own. It comes before planning, so a statement means
 * the same with pushdown and without.
 */
final class Dialect {
  private static final Pattern DATE =
      Pattern.compile("(?s)[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([ T].*)?");
  private static final Set<String> TAKE_TIME_SECOND =
      Set.of("date_trunc", "datetrunc", "date_part", "datepart", "time_bucket");
  private static final Set<String> MAKE_JSON =
      Set.of(
          "to_json",
          "row_to_json",
          "array_to_json",
          "json_quote",
          "json_array",
          "json_object",
          "json_group_array",
          "json_group_object");

  private static final Set<String> COMPARE_LISTS =
      Set.of("@>", "<@", "&&", "list_has_all", "list_has_any");
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");

  private Dialect() {}

  /**
   * The first operand is compared with each of the others.
   *
   * @param mayJoin whether its query has several tables, so that DuckDB needs to see it to join
   *     them
   */
  static void comparison(
      ObjectNode node, List<ObjectNode> operands, List<Meaning> meanings, boolean mayJoin) {
    for (int i = 1; i < operands.size(); i++) {
      adapt(operands.get(i), meanings.get(i), meanings.getFirst());
    }
    Meaning other = Meaning.common(meanings.subList(1, meanings.size()));
    adapt(operands.getFirst(), meanings.getFirst(), other);
    boolean orders = Nodes.is(node, "BETWEEN") || Nodes.text(node, "type").contains("THAN");
    boolean withConstant = !operands.stream().allMatch(Selects::readsRows);
    // The optimizer derives bounds from equalities too, and from columns that hold a constant.
    if (meanings.contains(Meaning.ADDRESS)
        ? withConstant || (orders && !mayJoin)
        : meanings.stream().anyMatch(Meaning::mayHoldAddresses) && withConstant && orders) {
      node.put(Workarounds.ADDRESS_BOUND, true);
    }
  }

  /** DuckDB converts the rows of an IN subquery with its built-in casts alone. */
  static void membership(ObjectNode node, Meaning operand, Meaning rows) {
    if (operand == Meaning.ADDRESS && rows != Meaning.ADDRESS) {
      ObjectNode holder = Nodes.child(node, "subquery");
      ObjectNode converted = Build.cast(Build.star().put("columns", true), SqlType.Name.ADDRESS);
      holder.set(
          "node", Build.select(List.of(converted), Build.subquery(Nodes.child(holder, "node"))));
    }
  }

  static void call(ObjectNode call, List<Meaning> meanings) {
    String name = Nodes.function(call);
    if (Approximations.isCall(call)) {
      Approximations.prepare(call, meanings);
    }
    int time = TAKE_TIME_SECOND.contains(name) ? 1 : name.equals("to_char") ? 0 : -1;
    if (time >= 0 && meanings.size() > 1 && meanings.get(time) == Meaning.UNIX_SECONDS) {
      Build.wrap(Nodes.arguments(call).get(time), seconds -> Build.call("to_timestamp", seconds));
    }
    if (COMPARE_LISTS.contains(name) && meanings.size() == 2) {
      adapt(Nodes.arguments(call).getFirst(), meanings.getFirst(), meanings.getLast());
      adapt(Nodes.arguments(call).getLast(), meanings.getLast(), meanings.getFirst());
    }
    if (MAKE_JSON.contains(name) && meanings.stream().anyMatch(Meaning::mayHoldAddresses)) {
      showAddresses(call);
    }
  }

  static void cast(ObjectNode cast, Meaning operand) {
    ObjectNode value = Nodes.child(cast, "child");
    String type = Nodes.castType(cast);
    if (operand == Meaning.UNIX_SECONDS && Meaning.ofCast(cast, operand) == Meaning.TIME) {
      Build.wrap(value, seconds -> Build.call("to_timestamp", seconds));
    } else if (type.equals("JSON") && operand.mayHoldAddresses()) {
      if (operand == Meaning.ADDRESS) {
        Build.wrap(value, address -> Build.call("to_json", address));
      }
      showAddresses(cast);
    }
  }

  private static void showAddresses(ObjectNode json) {
    Build.wrap(json, it -> Build.cast(Build.call("hd_show_addresses", it), SqlType.Name.JSON));
  }

  /** Puts a value in the form of what it is compared with, such as a time in that of a number. */
  private static void adapt(ObjectNode value, Meaning own, Meaning other) {
    String text = Nodes.literalKind(value).equals("STRING") ? Nodes.literalText(value) : "";
    if (other == Meaning.UNIX_SECONDS
        && (own == Meaning.TIME || (!text.isEmpty() && DATE.matcher(text).matches()))) {
      Build.wrap(value, time -> Build.call("epoch", Build.cast(time, SqlType.Name.TIMESTAMPTZ)));
    } else if (other.isList() && text.startsWith("{")) {
      Build.replace(value, Build.string(ArrayText.asList(text)));
    } else if (other == Meaning.FLAG_NAMES && !text.isEmpty()) {
      Build.replace(value, Build.string(TcpFlags.names(TcpFlags.bits(text))));
    } else if (other == Meaning.BIG_INTEGER && Nodes.castType(value).equals("DECIMAL")) {
      // Drivers bind a whole numeric so, and DuckDB compares no decimal with such an integer.
      String digits = Nodes.literalText(value.path("child"));
      if (INTEGER.matcher(digits).matches()) {
        Build.replace(value, Build.literal("INTEGER", digits));
      }
    } else if (other == Meaning.WIDE_INTEGER && isUnsigned128(value)) {
      // DuckDB would compare such a literal with a signed integer as two doubles.
      Build.replace(value, Build.cast(Build.string(Nodes.literalText(value)), SqlType.BIG_INTEGER));
    } else if (other == Meaning.WIDE_INTEGER && !text.isEmpty()) {
      Addresses.parse(text)
          .filter(Value.Address::isIpv4)
          .ifPresent(
              address -> Build.replace(value, Build.integer(AddressNumbers.number(address).low())));
    }
  }

  private static boolean isUnsigned128(ObjectNode value) {
    String digits = Nodes.literalKind(value).equals("INTEGER") ? Nodes.literalText(value) : "";
    return digits.length() == 39
        && INTEGER.matcher(digits).matches()
        && new BigInteger(digits).bitLength() == 128;
  }
}
