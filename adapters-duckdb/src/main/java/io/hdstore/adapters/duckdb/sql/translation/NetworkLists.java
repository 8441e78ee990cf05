package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.runtime.AddressLabels;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.NetworkMap;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns a test of an address against many networks into one of ranges. Null means that we cannot.
 */
record NetworkLists(Translator translator, Evaluator evaluator) {
  /** A call of a labeller whose networks are at hand. Its labels are text, or integers as text. */
  private record Labelled(Expression address, NetworkMap map, boolean isInteger) {}

  /** Whether any of the addresses is in a network that the query gives. */
  @Nullable Expression among(List<ObjectNode> addresses, ObjectNode query) {
    List<Term> terms = translator.translate(addresses);
    if (terms == null
        || !terms.stream().allMatch(term -> term.name() == Name.ADDRESS && !term.isConstant())) {
      return null;
    }
    List<Network> networks = evaluator.networks(query);
    if (networks == null) {
      return null;
    }
    ValueSet listed =
        ValueSet.of(networks.stream().flatMap(network -> network.ranges().stream()).toList());
    return Logic.or(terms.stream().map(term -> Logic.within(term.expression(), listed)).toList());
  }

  /** {@code lookup(…) IS NULL}. */
  @Nullable Expression lacksLabel(ObjectNode operand) {
    Labelled call = labelled(operand);
    return call == null
        ? null
        : Logic.not(surelyWithin(call.address(), call.map().where(_ -> true)));
  }

  /** {@code lookup(…) IN (…)}, which is null for an address that has no label. */
  @Nullable Expression hasLabel(ObjectNode operand, List<ObjectNode> values) {
    Labelled call = labelled(operand);
    List<Term> terms = call == null ? null : translator.translate(values);
    if (call == null || terms == null) {
      return null;
    }
    Set<Value> labels = new HashSet<>();
    for (Term term : terms) {
      Value value = term.value();
      if (value == null || (call.isInteger() ? !term.isInteger() : term.name() != Name.TEXT)) {
        return null;
      }
      labels.add(Value.of(value.toString()));
    }
    Expression holds = Logic.within(call.address(), call.map().where(labels::contains));
    Expression fails =
        Logic.within(call.address(), call.map().where(label -> !labels.contains(label)));
    return Logic.or(List.of(holds, Logic.and(List.of(Logic.not(fails), Logic.UNKNOWN))));
  }

  private @Nullable Labelled labelled(ObjectNode operand) {
    boolean isInteger =
        Set.of("SMALLINT", "INTEGER", "BIGINT", "HUGEINT").contains(Nodes.castType(operand));
    boolean isOurCast = Nodes.flag(operand, AddressLabels.OWN_TYPE);
    ObjectNode call = isOurCast ? Nodes.child(operand, "child") : operand;
    if (!Nodes.function(call).equals(AddressLabels.FUNCTION)) {
      return null;
    }
    List<ObjectNode> arguments = Nodes.arguments(call);
    NetworkMap map = evaluator.labels(Long.parseLong(Nodes.literalText(arguments.getFirst())));
    Term address = translator.translate(arguments.getLast());
    return map == null || address == null || (isOurCast && !isInteger)
        ? null
        : new Labelled(address.expression(), map, isInteger);
  }

  private static Expression surelyWithin(Expression address, ValueSet values) {
    return Logic.and(List.of(Logic.within(address, values), Logic.not(Logic.isNull(address))));
  }
}
