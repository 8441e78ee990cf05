package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.geo.GeoFact;
import io.hdstore.adapters.duckdb.sql.runtime.AddressLabels;
import io.hdstore.adapters.duckdb.sql.runtime.NetworkFunctions;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.FlowFunctions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.NetworkMap;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns {@code lookup} and the functions of {@link GeoFact} into calls of a labeller that belongs
 * to this statement. Tables are read through its own scans, and so as its user, in its snapshot.
 */
final class Lookups {
  private static final int MAX_NETWORKS = 4_000_000;

  private final Planning planning;

  /** One number for equal calls, so that GROUP BY can tell that they are the same. */
  private final Map<Object, Long> numbers = new HashMap<>();

  private final Map<Long, NetworkMap> maps = new HashMap<>();
  private int networks;

  private record Wanted(Schema table, Field key, Field value) {}

  Lookups(Planning planning) {
    this.planning = planning;
  }

  void rewrite(ObjectNode query) {
    for (ObjectNode node : Nodes.all(query).reversed()) {
      String name = Nodes.function(node);
      if (name.equals(FlowFunctions.LOOKUP)) {
        rewriteLookup(node);
      } else if (name.startsWith("ip_")) {
        GeoFact.ofFunction(name).ifPresent(fact -> rewriteFact(node, fact));
      }
    }
  }

  /** The condition, which is never null, that any of the addresses is in any of the networks. */
  ObjectNode anyListed(List<ObjectNode> addresses, List<Network> listed) {
    Value label = Value.of("listed");
    long number =
        numbers.computeIfAbsent(
            listed,
            _ ->
                lend(
                    listed.stream().map(network -> new NetworkMap.Entry(network, label)).toList()));
    List<ObjectNode> tests =
        addresses.stream()
            .map(address -> Build.operator("OPERATOR_IS_NOT_NULL", labelOf(address, number)))
            .toList();
    return tests.size() == 1 ? tests.getFirst() : Build.conjunction("CONJUNCTION_OR", tests);
  }

  /** The table behind a labeller's number, or null if a file is. */
  @Nullable NetworkMap map(long number) {
    return maps.get(number);
  }

  private void rewriteFact(ObjectNode call, GeoFact fact) {
    if (call.path("arguments").size() != 1 || !Nodes.isPlainCall(call)) {
      throw invalid("Write " + Nodes.function(call) + "(address)");
    }
    long number =
        numbers.computeIfAbsent(
            fact,
            _ ->
                AddressLabels.lend(
                    planning.tools().geoFiles().labeller(fact), planning.lifecycle()));
    replace(call, number, fact.type());
  }

  private void rewriteLookup(ObjectNode call) {
    List<ObjectNode> names = Nodes.arguments(call).stream().skip(1).toList();
    if (names.isEmpty()
        || names.size() > 2
        || !Nodes.isPlainCall(call)
        || !names.stream().allMatch(name -> Nodes.literalKind(name).equals("STRING"))) {
      throw invalid("Write lookup(address, 'table') or lookup(address, 'table', 'field')");
    }
    Schema table =
        Tables.require(Nodes.literalText(names.getFirst()), planning.request().datasets());
    Field key = keyOf(table);
    Field value = names.size() == 1 ? key : fieldOf(table, Nodes.literalText(names.getLast()));
    Wanted wanted = new Wanted(table, key, value);
    replace(call, numbers.computeIfAbsent(wanted, _ -> lend(wanted)), value.sqlType());
  }

  private static ObjectNode labelOf(ObjectNode address, long number) {
    return Build.call(
        AddressLabels.FUNCTION, Build.integer(number), Build.cast(address, SqlType.Name.ADDRESS));
  }

  private static void replace(ObjectNode call, long number, SqlType type) {
    ObjectNode text = labelOf(Nodes.arguments(call).getFirst(), number);
    Build.replace(
        call,
        type.equals(SqlType.of(SqlType.Name.TEXT))
            ? text
            : Build.cast(text, type).put(AddressLabels.OWN_TYPE, true));
  }

  private long lend(Wanted wanted) {
    return lend(planning.mayReadAhead() ? read(wanted) : List.of());
  }

  private long lend(List<NetworkMap.Entry> entries) {
    NetworkMap map = new NetworkMap(entries);
    long number = AddressLabels.lend(map::labelOf, planning.lifecycle());
    maps.put(number, map);
    return number;
  }

  private List<NetworkMap.Entry> read(Wanted wanted) {
    List<ObjectNode> texts =
        Stream.of(wanted.key(), wanted.value())
            .map(field -> Build.cast(Build.column("t", field.name()), SqlType.Name.TEXT))
            .toList();
    List<NetworkMap.Entry> entries = new ArrayList<>();
    planning
        .evaluations()
        .read(
            Build.select(texts, Tables.referenceTo(wanted.table(), "t")),
            rows -> add(rows, entries));
    return entries;
  }

  private void add(Rows rows, List<NetworkMap.Entry> entries) {
    networks += rows.size();
    if (networks > MAX_NETWORKS) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement's calls of lookup read more than "
              + MAX_NETWORKS
              + " networks. Use a join");
    }
    for (int row = 0; row < rows.size(); row++) {
      Value network = Columns.value(rows.column(0), Kind.BYTES, row);
      if (network != null) {
        Value label = Columns.value(rows.column(1), Kind.BYTES, row);
        entries.add(new NetworkMap.Entry(NetworkFunctions.parse(network), label));
      }
    }
  }

  private static Field keyOf(Schema table) {
    return Stream.concat(
            table.shownFields().stream().filter(field -> field.mapping() == Notated.NETWORK),
            table.shownFields().stream().filter(field -> field.kind() == Kind.ADDRESS))
        .findFirst()
        .orElseThrow(
            () ->
                invalid(
                    "lookup needs a field of networks or addresses, and "
                        + table.id()
                        + " has none"));
  }

  private static Field fieldOf(Schema table, String name) {
    return table
        .field(name)
        .filter(table.shownFields()::contains)
        .orElseThrow(() -> invalid(table.id() + " has no field \"" + name + "\""));
  }

  private static HdException invalid(String message) {
    return new HdException(ErrorCode.INVALID_STATEMENT, message);
  }
}
