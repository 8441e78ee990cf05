package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Bounds;
import io.hdstore.spark.dataset.Dataset;
import io.hdstore.spark.dataset.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A statement that grows as Spark pushes work down. A step is empty if Spark must do it itself.
 *
 * @param keys how many of the first outputs it groups by, or -1 if it gives rows
 * @param limit -1 for none
 */
public record Select(
    Dataset dataset,
    List<String> conditions,
    List<String> outputs,
    StructType schema,
    int keys,
    List<String> order,
    int limit) {
  /** It leaves room for a partition's own condition below the server's limit. */
  private static final int MAX_CHARACTERS = 1_000_000;

  /** It names the time, so that a service's default look-back never narrows it. */
  public static Select all(Dataset dataset) {
    List<String> anyTime =
        dataset.orderedBy().stream()
            .map(time -> Literals.name(time.name()) + " IS NOT NULL")
            .toList();
    return new Select(dataset, anyTime, List.of(), new StructType(), -1, List.of(), -1)
        .only(dataset.sparkSchema());
  }

  public boolean aggregates() {
    return keys >= 0;
  }

  /** Spark sets the order in which conditions meet a row, so one that can fail stays with it. */
  public Optional<Select> where(Predicate predicate) {
    return attempt(
        () -> {
          Term condition = translator().scalar(predicate);
          LeftToSpark.unless(!condition.fallible());
          return and(condition.sql());
        });
  }

  /** The wanted fields, whole even if Spark needs only a part. */
  public Select only(StructType wanted) {
    List<Field> fields =
        Arrays.stream(wanted.fieldNames()).map(name -> dataset.field(name).orElseThrow()).toList();
    List<String> columns = fields.stream().map(field -> Term.of(field).stored()).toList();
    var types = new StructType(fields.stream().map(Field::forSpark).toArray(StructField[]::new));
    return new Select(dataset, conditions, columns, types, keys, order, limit);
  }

  public Optional<Select> aggregated(Aggregation aggregation) {
    return attempt(
        () -> {
          LeftToSpark.unless(!aggregates() && limit < 0);
          List<Term> groups = translate(aggregation.groupByExpressions());
          // Spark shows the group of -0.0 as 0.0.
          LeftToSpark.unless(groups.stream().noneMatch(Term::isReal));
          return grouped(groups, translate(aggregation.aggregateExpressions()));
        });
  }

  /** Whether it is a long that may have more than 32 bits. */
  public boolean mayOverflowASum(Expression operand) {
    return LeftToSpark.attempt(() -> translator().scalar(operand))
        .filter(term -> term.is(DataTypes.LongType))
        .filter(term -> term.bounds() == null || !term.bounds().isWithin(Bounds.unsigned(32)))
        .isPresent();
  }

  public Optional<Select> first(int rows, SortOrder... orders) {
    return attempt(
        () -> {
          LeftToSpark.unless(limit < 0 && rows >= 0);
          List<String> sorting = Arrays.stream(orders).map(this::sortKey).toList();
          return new Select(dataset, conditions, outputs, schema, keys, sorting, rows);
        });
  }

  /** The rows whose field stands in the relation to one of its values. */
  public Optional<Select> where(Field field, String relation, Object value) {
    return LeftToSpark.attempt(() -> Literals.bare(value, field.type()))
        .map(literal -> and(Term.of(field).sql() + " " + relation + " " + literal.sql()));
  }

  /**
   * The count, and the field's least and greatest value, for each bucket in order.
   *
   * @param width of a bucket, in seconds for a time; 0 for a single bucket, and 1 for each value
   */
  public Select census(Field field, long width) {
    Term value = Term.of(field);
    DataType type = field.type();
    List<Term> measures =
        List.of(
            Term.from("count(*)", DataTypes.LongType),
            Term.from("min(" + value.sql() + ")", type),
            Term.from("max(" + value.sql() + ")", type));
    String bucket =
        type.equals(DataTypes.TimestampType)
            ? "time_bucket(INTERVAL '" + width + " seconds', " + value.sql() + ")"
            : width == 1 ? value.sql() : "(" + value.sql() + " // " + width + ")";
    Select counted = grouped(width == 0 ? List.of() : List.of(Term.from(bucket, type)), measures);
    List<String> sorting = width == 0 ? List.of() : List.of("1");
    return new Select(
        dataset, conditions, counted.outputs, counted.schema, counted.keys, sorting, -1);
  }

  public String sql() {
    List<String> groups = IntStream.rangeClosed(1, keys).mapToObj(Integer::toString).toList();
    return "SELECT "
        + (outputs.isEmpty() ? "true" : String.join(", ", outputs))
        + " FROM "
        + Literals.name(dataset.id())
        + clause(" WHERE ", " AND ", conditions)
        + clause(" GROUP BY ", ", ", groups)
        + clause(" ORDER BY ", ", ", order)
        + (limit < 0 ? "" : " LIMIT " + limit);
  }

  private Select and(String condition) {
    List<String> all = Stream.concat(conditions.stream(), Stream.of(condition)).toList();
    return new Select(dataset, all, outputs, schema, keys, order, limit);
  }

  private Select grouped(List<Term> groups, List<Term> measures) {
    List<Term> terms = Stream.concat(groups.stream(), measures.stream()).toList();
    LeftToSpark.unless(!terms.isEmpty());
    StructType types = new StructType();
    for (Term term : terms) {
      types = types.add("c" + types.size(), term.type());
    }
    List<String> columns = terms.stream().map(Term::stored).toList();
    return new Select(dataset, conditions, columns, types, groups.size(), List.of(), -1);
  }

  private String sortKey(SortOrder sort) {
    LeftToSpark.unless(!(sort.expression() instanceof Literal));
    // Without ANSI mode, Spark sorts by sums that have wrapped around.
    LeftToSpark.unless(SQLConf.get().ansiEnabled() || !hasSum(sort.expression()));
    String key = translator().scalar(sort.expression()).sql();
    return key + " " + sort.direction() + " " + sort.nullOrdering();
  }

  private static boolean hasSum(Expression expression) {
    return expression instanceof Sum
        || Arrays.stream(expression.children()).anyMatch(Select::hasSum);
  }

  private List<Term> translate(Expression[] expressions) {
    return Arrays.stream(expressions).map(translator()::scalar).toList();
  }

  private Translator translator() {
    return new Translator(dataset, 0);
  }

  private static Optional<Select> attempt(Supplier<Select> step) {
    return LeftToSpark.attempt(step).filter(next -> next.sql().length() <= MAX_CHARACTERS);
  }

  private static String clause(String keyword, String separator, List<String> parts) {
    return parts.isEmpty()
        ? ""
        : parts.stream().collect(Collectors.joining(separator, keyword, ""));
  }
}
