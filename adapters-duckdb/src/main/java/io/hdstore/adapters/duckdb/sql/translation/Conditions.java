package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.domain.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Translates the syntax that gives a truth value. Null means that a scan cannot evaluate it. */
record Conditions(Translator translator, Comparisons comparisons) {

  @Nullable Expression comparison(ObjectNode node) {
    Expression label = labelComparison(node);
    if (label != null) {
      return label;
    }
    String type = Nodes.text(node, "type");
    return test(
        List.of(Nodes.child(node, "left"), Nodes.child(node, "right")),
        (conditions, terms) -> conditions.comparison(terms.getFirst(), type, terms.getLast()));
  }

  private @Nullable Expression comparison(Term left, String type, Term right) {
    return switch (type) {
      case "COMPARE_EQUAL" -> comparisons.compare(left, Relation.EQUAL, right);
      case "COMPARE_NOTEQUAL" -> negated(comparisons.compare(left, Relation.EQUAL, right));
      case "COMPARE_LESSTHAN" -> comparisons.compare(left, Relation.LESS, right);
      case "COMPARE_LESSTHANOREQUALTO" -> comparisons.compare(left, Relation.AT_MOST, right);
      case "COMPARE_GREATERTHAN" -> comparisons.compare(left, Relation.GREATER, right);
      case "COMPARE_GREATERTHANOREQUALTO" -> comparisons.compare(left, Relation.AT_LEAST, right);
      case "COMPARE_NOT_DISTINCT_FROM" -> same(left, right);
      case "COMPARE_DISTINCT_FROM" -> negated(same(left, right));
      default -> null;
    };
  }

  @Nullable Expression between(ObjectNode node) {
    return test(
        List.of(Nodes.child(node, "input"), Nodes.child(node, "lower"), Nodes.child(node, "upper")),
        Conditions::isBetween);
  }

  private @Nullable Expression isBetween(List<Term> terms) {
    if (!canCompareSingly(terms) || !Logic.canRepeat(terms.getFirst())) {
      return null;
    }
    Expression above = comparisons.compare(terms.getFirst(), Relation.AT_LEAST, terms.get(1));
    Expression below = comparisons.compare(terms.getFirst(), Relation.AT_MOST, terms.get(2));
    return above == null || below == null ? null : Logic.and(List.of(above, below));
  }

  @Nullable Expression conjunction(ObjectNode node) {
    List<Expression> parts = translator.conditions(Nodes.list(node, "children"));
    if (parts == null) {
      return null;
    }
    return Nodes.hasType(node, "CONJUNCTION_AND") ? Logic.and(parts) : Logic.or(parts);
  }

  @Nullable Expression operator(ObjectNode node) {
    List<ObjectNode> operands = Nodes.list(node, "children");
    return switch (Nodes.text(node, "type")) {
      case "OPERATOR_NOT" -> negated(translator.condition(operands.getFirst()));
      case "OPERATOR_IS_NULL" -> isNull(operands.getFirst());
      case "OPERATOR_IS_NOT_NULL" -> negated(isNull(operands.getFirst()));
      case "COMPARE_IN" -> in(operands);
      case "COMPARE_NOT_IN" -> negated(in(operands));
      default -> null;
    };
  }

  /** {@code IN} over the rows of a query. */
  @Nullable Expression among(Term operand, ObjectNode query) {
    List<Term> values =
        operand.isConstant() ? null : comparisons.constants().evaluator().values(query);
    return values == null ? null : comparisons.anyOf(operand, Relation.EQUAL, values);
  }

  private @Nullable Expression labelComparison(ObjectNode node) {
    boolean equal = Nodes.hasType(node, "COMPARE_EQUAL");
    if (!equal && !Nodes.hasType(node, "COMPARE_NOTEQUAL")) {
      return null;
    }
    Expression test =
        translator
            .networkLists()
            .hasLabel(Nodes.child(node, "left"), List.of(Nodes.child(node, "right")));
    return equal ? test : negated(test);
  }

  private @Nullable Expression in(List<ObjectNode> operands) {
    Expression label =
        translator
            .networkLists()
            .hasLabel(operands.getFirst(), operands.subList(1, operands.size()));
    return label != null ? label : test(operands, Conditions::isIn);
  }

  private @Nullable Expression isIn(List<Term> terms) {
    if (!canCompareSingly(terms)) {
      return null;
    }
    Term operand = terms.getFirst();
    List<Term> values = terms.subList(1, terms.size());
    if (operand.isConstant()) {
      return inAnyField(operand, values);
    }
    return values.stream().allMatch(Term::isConstant)
        ? comparisons.anyOf(operand, Relation.EQUAL, values)
        : null;
  }

  /** As in {@code '10.0.0.1' IN (ip_src, ip_dst)}. Fields of one type are compared in that. */
  private @Nullable Expression inAnyField(Term constant, List<Term> fields) {
    List<Expression> tests = new ArrayList<>();
    for (Term field : fields) {
      Expression test =
          field.mapping() == null
                  && field.expression().operands().isEmpty()
                  && field.type().equals(fields.getFirst().type())
              ? comparisons.compare(constant, Relation.EQUAL, field)
              : null;
      if (test == null) {
        return null;
      }
      tests.add(test);
    }
    return Logic.or(tests);
  }

  /**
   * @param terms an operand and then the values that it is compared with
   */
  private static boolean canCompareSingly(List<Term> terms) {
    return Comparisons.canCompareSingly(terms.getFirst(), terms.subList(1, terms.size()));
  }

  /** A condition on some operands, once they are translated. */
  private interface Test {
    @Nullable Expression of(Conditions conditions, List<Term> operands);
  }

  /** A calendar period is tested as bounds on its time where it can be, which narrow the window. */
  private @Nullable Expression test(List<ObjectNode> operands, Test test) {
    Expression bounds = ofPeriod(operands, 0, test);
    if (bounds == null && operands.size() == 2) {
      bounds = ofPeriod(operands, 1, test);
    }
    if (bounds != null) {
      return bounds;
    }
    List<Term> terms = translator.operands(operands);
    return terms == null ? null : test.of(this, terms);
  }

  private @Nullable Expression ofPeriod(List<ObjectNode> operands, int position, Test test) {
    CalendarPeriod period = CalendarPeriod.of(operands.get(position), translator);
    if (period == null) {
      return null;
    }
    List<ObjectNode> others = new ArrayList<>(operands);
    others.remove(position);
    List<Term> values =
        others.stream().allMatch(other -> Nodes.is(other, "SUBQUERY") || !Selects.readsRows(other))
            ? translator.operands(others)
            : null;
    Constants constants = comparisons.constants();
    List<Term> terms = values == null ? null : period.inCommonType(values, constants);
    if (terms == null) {
      return null;
    }
    terms.add(position, period.time());
    return test.of(new Conditions(translator, new Comparisons(constants, period)), terms);
  }

  private @Nullable Expression isNull(ObjectNode operand) {
    Term term = translator.operand(operand);
    return term == null
        ? translator.networkLists().lacksLabel(operand)
        : Logic.isNull(term.expression());
  }

  /** {@code IS NOT DISTINCT FROM} a constant. */
  private @Nullable Expression same(Term left, Term right) {
    Term operand = right.isConstant() ? left : right;
    Term constant = right.isConstant() ? right : left;
    if (constant.isNull()) {
      return Logic.isNull(operand.expression());
    }
    Expression equal =
        constant.isConstant() && Logic.canRepeat(operand)
            ? comparisons.compare(operand, Relation.EQUAL, constant)
            : null;
    return equal == null
        ? null
        : Logic.and(List.of(equal, Logic.not(Logic.isNull(operand.expression()))));
  }

  private static @Nullable Expression negated(@Nullable Expression condition) {
    return condition == null ? null : Logic.not(condition);
  }
}
