package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.CodeFunction;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lets an enumerated column, which DuckDB sees as text, be compared with and cast to its number.
 */
record Enumerations(Names names) {
  private static final Pattern CODE = Pattern.compile("[0-9]{1,18}");
  private static final Set<String> EQUALITIES =
      Set.of(
          "COMPARE_EQUAL",
          "COMPARE_NOTEQUAL",
          "COMPARE_IN",
          "COMPARE_NOT_IN",
          "COMPARE_DISTINCT_FROM",
          "COMPARE_NOT_DISTINCT_FROM");

  private static final Set<String> MIXING = Set.of("nullif", "ifnull", "least", "greatest");
  private static final Set<String> MEMBERSHIPS =
      Set.of("contains", "list_contains", "array_contains", "list_has", "array_has");

  static boolean occurIn(Schema dataset) {
    for (Field field : dataset.fields()) {
      if (field.mapping() instanceof Enumeration) {
        return true;
      }
    }
    return false;
  }

  void call(ObjectNode call, List<Meaning> meanings) {
    String name = Nodes.lower(Nodes.text(call, "function_name"));
    if (Meaning.computes(name)
        || (MIXING.contains(name) && meanings.stream().anyMatch(Meaning::isNumber))
        || (MEMBERSHIPS.contains(name) && meanings.contains(Meaning.NUMBER_LIST))) {
      Nodes.arguments(call).forEach(this::toNumber);
    }
  }

  /** {@code IN}, {@code ANY} or {@code ALL} over the rows of a query. */
  void membership(ObjectNode node, Meaning operand, Heading rows) {
    if (!rows.complete()) {
      return;
    }
    ObjectNode child = Nodes.child(node, "child");
    List<ObjectNode> members =
        Nodes.function(child).equals("row") ? Nodes.arguments(child) : List.of(child);
    for (int i = 0; i < Math.min(members.size(), rows.columns().size()); i++) {
      if (rows.columns().get(i).meaning().isNumber()) {
        toNumber(members.get(i));
      }
    }
    Field field = rows.columns().size() == 1 ? rows.columns().getFirst().field() : null;
    if (operand.isNumber() && field != null && field.mapping() instanceof Enumeration labels) {
      ObjectNode holder = Nodes.child(node, "subquery");
      ObjectNode column = Build.column(rows.columns().getFirst().name());
      holder.set(
          "node",
          Build.select(
              List.of(codeOf(column, field, labels)), Build.subquery(Nodes.child(holder, "node"))));
    }
  }

  void comparison(
      ObjectNode node, List<ObjectNode> operands, List<Meaning> meanings, Set<String> notices) {
    List<Enumeration> enumerations =
        operands.stream().flatMap(it -> enumeration(it).stream()).toList();
    if (enumerations.isEmpty()) {
      return;
    }
    List<ObjectNode> numbers =
        IntStream.range(0, operands.size())
            .filter(i -> isNumber(operands.get(i), meanings.get(i)))
            .mapToObj(operands::get)
            .toList();
    Enumeration labels = enumerations.getFirst();
    if (EQUALITIES.contains(Nodes.text(node, "type"))) {
      operands.forEach(operand -> respell(operand, labels));
      operands.stream()
          .filter(operand -> Nodes.literalKind(operand).equals("STRING"))
          .map(Nodes::literalText)
          .filter(text -> !CODE.matcher(text).matches())
          .filter(text -> enumerations.stream().allMatch(each -> each.code(text) == null))
          .findFirst()
          .ifPresent(
              text ->
                  notices.add(
                      Refusal.quote(text)
                          + " is no label of the field that it is compared with, so no record has"
                          + " it"));
    }
    // A label means the same after grouping and in any subquery, so it is the better form.
    if (numbers.isEmpty()
        || (enumerations.size() == 1
            && EQUALITIES.contains(Nodes.text(node, "type"))
            && numbers.stream().allMatch(number -> ownLabel(number, labels) != null))) {
      numbers.forEach(
          number ->
              Build.replace(
                  number, Build.string(Objects.requireNonNull(ownLabel(number, labels)))));
      return;
    }
    for (ObjectNode operand : operands) {
      Long code =
          Nodes.literalKind(operand).equals("STRING")
              ? labels.ownCode(Nodes.literalText(operand))
              : null;
      if (code != null) {
        Build.replace(operand, Build.integer(code));
      }
      toNumber(operand);
    }
  }

  private Optional<Enumeration> enumeration(ObjectNode operand) {
    Names.Origin origin = names.origin(Nodes.columnPath(operand));
    return origin != null && origin.field().mapping() instanceof Enumeration labels
        ? Optional.of(labels)
        : Optional.empty();
  }

  private static boolean isNumber(ObjectNode operand, Meaning meaning) {
    return meaning.isNumber()
        || (Nodes.literalKind(operand).equals("STRING")
            && CODE.matcher(Nodes.literalText(operand)).matches());
  }

  /** As in a load, {@code 'TCP'} is the label {@code tcp} if that leaves no doubt. */
  private static void respell(ObjectNode operand, Enumeration labels) {
    String text = Nodes.literalText(operand);
    if (Nodes.literalKind(operand).equals("STRING") && labels.code(text) == null) {
      List<String> alike =
          labels.labels().values().stream().filter(text::equalsIgnoreCase).distinct().toList();
      if (alike.size() == 1) {
        Build.replace(operand, Build.string(alike.getFirst()));
      }
    }
  }

  /** A bound parameter is a cast of its text. */
  private static @Nullable String ownLabel(ObjectNode number, Enumeration labels) {
    String text = Nodes.literalText(Nodes.is(number, "CAST") ? number.path("child") : number);
    return CODE.matcher(text).matches() ? labels.ownLabel(Long.parseLong(text)) : null;
  }

  /** Makes an enumerated column give its number, and leaves any other node. */
  void toNumber(ObjectNode operand) {
    Names.Origin origin = names.origin(Nodes.columnPath(operand));
    if (origin != null
        && origin.field().mapping() instanceof Enumeration labels
        && (origin.place() == null
            || (labels.defaultLabel() == null && Selects.hasGroups(origin.place().select()))
            || !CodeColumns.refer(operand, origin.field(), origin.place()))) {
      Build.wrap(operand, label -> codeOf(label, origin.field(), labels));
    }
  }

  /** Where only the label is left, the default one is an error, as it stands for many numbers. */
  private static ObjectNode codeOf(ObjectNode label, Field field, Enumeration labels) {
    List<String> own =
        labels.labels().values().stream().filter(it -> labels.ownCode(it) != null).toList();
    String codes = own.stream().map(labels::ownCode).toList().toString();
    ObjectNode known =
        Build.call("list_value", own.stream().map(Build::string).toArray(ObjectNode[]::new));
    ObjectNode code =
        Build.call(
            "list_extract",
            Build.cast(Build.string(codes), SqlType.listOf(SqlType.of(SqlType.Name.BIGINT))),
            Build.call("list_position", known, label));
    String message =
        "The label '%s' of %s stands for several numbers. Cast the field to an integer where it is read from its dataset"
            .formatted(labels.defaultLabel(), field.name());
    ObjectNode found = Build.operator("OPERATOR_COALESCE", code, Build.integer(-1));
    return Build.call(CodeFunction.NAME, label.deepCopy(), found, Build.string(message));
  }
}
