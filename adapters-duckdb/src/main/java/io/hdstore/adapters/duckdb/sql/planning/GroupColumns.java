package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Approximations;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.QuantileCall;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Measure.Aggregate;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.statistics.TimeScale;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The keys and measures of an aggregating scan, collected as a query turns out to need them. */
final class GroupColumns {
  private static final Set<String> OF_CONDITIONS =
      Set.of("count_if", "countif", "bool_or", "bool_and");

  private final Source source;
  private final Map<Term, ScanColumn> keys = new LinkedHashMap<>();
  private final Map<Measure, ScanColumn> measures = new LinkedHashMap<>();

  GroupColumns(Source source) {
    this.source = source;
  }

  /**
   * A key that is a plain field keeps its name, as a column of the answer may be named after it.
   */
  void addKey(Term key, ObjectNode syntax) {
    if (!keys.containsKey(key)) {
      Field field =
          key.expression() instanceof Expression.FieldValue(Field own) && key.equals(Term.of(own))
              ? own
              : key.mapping() == null ? null : source.field(syntax);
      String name = field == null ? source.planning().names().nameFor(syntax) : field.name();
      keys.put(key, new ScanColumn(name, key.type(), key.mapping()));
    }
  }

  /** A column that only holds a name. Each has a constant of its own, which costs no grouping. */
  void addPlaceholder(String name) {
    Term constant = Term.of(Expression.of(keys.size()), Name.INTEGER);
    keys.put(constant, new ScanColumn(name, constant.type(), null));
  }

  /** A reference to the key's column, or null if it is no key. */
  @Nullable ObjectNode key(Term key) {
    ScanColumn column = keys.get(key);
    return column == null ? null : Build.column(source.label(), column.name());
  }

  boolean hasKeys() {
    return !keys.isEmpty();
  }

  boolean keysRead(Field field) {
    Set<Field> read = new HashSet<>();
    keys.keySet().forEach(key -> Expression.collectFields(key.expression(), read));
    return read.contains(field);
  }

  /**
   * What stands for a call of an aggregate, or null if a scan cannot work it out.
   *
   * @param merging whether DuckDB will merge several of the scan's groups into one
   */
  @Nullable ObjectNode measure(ObjectNode call, Translator translator, boolean merging) {
    if (Approximations.isCall(call) || Approximations.isSpread(call)) {
      return sketched(call, translator, merging);
    }
    if (QuantileCall.isNamedBy(call)) {
      return merging ? null : quantile(call, translator);
    }
    List<ObjectNode> arguments = Nodes.arguments(call);
    Aggregate aggregate = aggregate(call);
    if (aggregate == null
        || arguments.size() != (Nodes.function(call).equals("count_star") ? 0 : 1)) {
      return null;
    }
    Term argument =
        arguments.isEmpty()
            ? Term.of(Expression.TRUE, Name.INTEGER)
            : translator.key(arguments.getFirst());
    Expression filter = filter(call, translator);
    SqlType type = argument == null ? null : resultType(call, aggregate, argument);
    if (argument == null || filter == null || type == null) {
      return null;
    }
    boolean everyRow = aggregate == Aggregate.COUNT && argument.isConstant();
    Measure measure =
        new Measure(aggregate, everyRow ? Expression.TRUE : argument.expression(), filter);
    return merging ? merged(measure, type, argument, call) : column(measure, type, call);
  }

  /** Null if there is neither a key nor a measure. */
  @Nullable Draft draft(ObjectNode select, Draft.Rest rest) {
    List<Expression> expressions = keys.keySet().stream().map(Term::expression).toList();
    List<ScanColumn> columns = new ArrayList<>(keys.values());
    columns.addAll(measures.values());
    return columns.isEmpty()
        ? null
        : new Draft(
            select,
            new Scan.Aggregation(expressions, List.copyOf(measures.keySet())),
            columns,
            rest);
  }

  private @Nullable ObjectNode quantile(ObjectNode call, Translator translator) {
    QuantileCall quantile = QuantileCall.of(call);
    Term argument = quantile == null ? null : translator.translate(quantile.argument());
    Expression filter = filter(call, translator);
    if (quantile == null
        || argument == null
        || filter == null
        || argument.isConstant()
        || !(argument.isInteger() || argument.name() == Name.DOUBLE)) {
      return null;
    }
    Aggregate aggregate =
        quantile.interpolates() ? Aggregate.QUANTILE_CONT : Aggregate.QUANTILE_DISC;
    SqlType type = quantile.interpolates() ? SqlType.of(Name.DOUBLE) : argument.type();
    List<ObjectNode> values = new ArrayList<>();
    for (Fraction fraction : quantile.fractions()) {
      ObjectNode value =
          column(new Measure(aggregate, argument.expression(), filter, fraction), type, call);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    // The quantiles of no values are null, and not a list of nulls.
    return quantile.givesList()
        ? Build.call(
            "if",
            Build.operator("OPERATOR_IS_NULL", values.getFirst().deepCopy()),
            Build.nullLiteral(),
            Build.call("list_value", values.toArray(ObjectNode[]::new)))
        : values.getFirst();
  }

  private @Nullable ObjectNode sketched(ObjectNode call, Translator translator, boolean merging) {
    List<ObjectNode> arguments = Nodes.arguments(call);
    if (!Nodes.isPlainCall(call)
        || (Approximations.isSpread(call) && arguments.size() != 1)
        || Nodes.flag(call, "distinct")
        || arguments.stream().skip(1).anyMatch(Selects::readsRows)) {
      return null;
    }
    Term argument = translator.translate(arguments.getFirst());
    Expression filter = filter(call, translator);
    Aggregate aggregate = argument == null ? null : sketchFor(call, argument);
    if (argument == null || filter == null || aggregate == null) {
      return null;
    }
    Measure measure = new Measure(aggregate, argument.expression(), filter);
    ObjectNode sketch = Objects.requireNonNull(column(measure, SqlType.of(Name.BYTES), call));
    return Approximations.fromSketches(
        call, Build.call(merging ? "list" : "list_value", sketch), argument.type());
  }

  /** Null unless a scan's sketch would be the one that DuckDB's values make. */
  private static @Nullable Aggregate sketchFor(ObjectNode call, Term argument) {
    if (argument.isConstant()) {
      return null;
    }
    if (!Approximations.isTimeHistogram(call)) {
      return argument.isInteger() || argument.expression().kind() == Kind.REAL
          ? Aggregate.DISTRIBUTION
          : null;
    }
    TimeScale scale = TimeScale.of(argument.expression());
    boolean same =
        argument.isInteger()
            ? scale == Approximations.scaleOf(call)
            : argument.name() == Name.TIMESTAMPTZ && scale == TimeScale.MICROSECONDS;
    return same ? Aggregate.TIMELINE : null;
  }

  private static @Nullable Expression filter(ObjectNode call, Translator translator) {
    return call.has("filter") ? translator.condition(Nodes.child(call, "filter")) : Expression.TRUE;
  }

  private @Nullable ObjectNode merged(
      Measure measure, SqlType type, Term argument, ObjectNode call) {
    return switch (measure.aggregate()) {
      case COUNT_DISTINCT, DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT -> null;
      case SUM, MIN, MAX -> {
        ObjectNode column = column(measure, type, call);
        yield column == null ? null : Build.call(Nodes.lower(measure.aggregate().name()), column);
      }
      case COUNT -> {
        ObjectNode total = Build.call("sum", Objects.requireNonNull(column(measure, type, call)));
        yield Build.cast(Build.operator("OPERATOR_COALESCE", total, Build.integer(0)), type);
      }
      case AVG -> {
        SqlType sumType = SqlType.of(argument.isInteger() ? Name.HUGEINT : Name.DOUBLE);
        ObjectNode sum =
            column(new Measure(Aggregate.SUM, measure.argument(), measure.filter()), sumType, call);
        ObjectNode count =
            column(
                new Measure(Aggregate.COUNT, measure.argument(), measure.filter()),
                SqlType.of(Name.BIGINT),
                call);
        yield sum == null || count == null
            ? null
            : Build.call("/", Build.call("sum", sum), Build.call("sum", count))
                .put("is_operator", true);
      }
    };
  }

  /** Null in the odd case that the query wants one measure in two types. */
  private @Nullable ObjectNode column(Measure measure, SqlType type, ObjectNode call) {
    ScanColumn column =
        measures.computeIfAbsent(
            measure, _ -> new ScanColumn(source.planning().names().nameFor(call), type, null));
    return column.type().equals(type) ? Build.column(source.label(), column.name()) : null;
  }

  private static @Nullable Aggregate aggregate(ObjectNode call) {
    boolean distinct = Nodes.flag(call, "distinct");
    if (!Nodes.isPlainCall(call)) {
      return null;
    }
    return switch (Nodes.function(call)) {
      case "count", "count_star" -> distinct ? Aggregate.COUNT_DISTINCT : Aggregate.COUNT;
      case "min", "bool_and" -> Aggregate.MIN;
      case "max", "bool_or" -> Aggregate.MAX;
      case "sum", "count_if", "countif" -> distinct ? null : Aggregate.SUM;
      default -> distinct ? null : Aggregate.AVG;
    };
  }

  private static @Nullable SqlType resultType(ObjectNode call, Aggregate aggregate, Term argument) {
    if (OF_CONDITIONS.contains(Nodes.function(call))) {
      boolean isCondition =
          argument.name() == Name.BOOLEAN && argument.mapping() == null && !argument.isConstant();
      return isCondition
          ? SqlType.of(aggregate == Aggregate.SUM ? Name.HUGEINT : Name.BOOLEAN)
          : null;
    }
    if (argument.mapping() == null) {
      Name name = plainResultType(aggregate, argument);
      return name == null ? null : SqlType.of(name);
    }
    boolean decimal = argument.mapping() instanceof Decimal;
    return switch (aggregate) {
      case COUNT, COUNT_DISTINCT -> SqlType.of(Name.BIGINT);
      case MIN, MAX -> decimal ? argument.type() : null;
      case SUM -> decimal ? SqlType.decimal(Decimal.MAX_PRECISION, argument.type().scale()) : null;
      case AVG, DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT -> null;
    };
  }

  private static @Nullable Name plainResultType(Aggregate aggregate, Term argument) {
    if (argument.isConstant() && argument.asLong().isEmpty()) {
      return null;
    }
    boolean real = argument.expression().kind() == Kind.REAL;
    return switch (aggregate) {
      case COUNT, COUNT_DISTINCT -> Name.BIGINT;
      case MIN, MAX -> argument.name();
      case SUM -> argument.isInteger() ? Name.HUGEINT : real ? Name.DOUBLE : null;
      case AVG -> argument.isInteger() || real ? Name.DOUBLE : null;
      case DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT -> null;
    };
  }
}
