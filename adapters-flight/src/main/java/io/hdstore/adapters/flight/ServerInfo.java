package io.hdstore.adapters.flight;

import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.sql.FlightSqlProducer.Schemas;
import org.apache.arrow.flight.sql.SqlInfoBuilder;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlNullOrdering;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlOuterJoinsSupportLevel;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedCaseSensitivity;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedGroupBy;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedResultSetType;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedSubqueries;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedTransaction;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedUnions;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlTransactionIsolationLevel;
import org.apache.arrow.flight.sql.impl.FlightSql.SupportedSqlGrammar;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * What the server and its SQL can do. The JDBC driver fails on a fact that is missing, so all that
 * it reads are given; a limit of 0 means that there is none of its own.
 */
final class ServerInfo {
  /** The facts that have no value here. */
  private static final Set<SqlInfo> UNTOLD =
      Set.of(
          SqlInfo.FLIGHT_SQL_SERVER_SUBSTRAIT_MIN_VERSION,
          SqlInfo.FLIGHT_SQL_SERVER_SUBSTRAIT_MAX_VERSION,
          SqlInfo.FLIGHT_SQL_SERVER_STATEMENT_TIMEOUT,
          SqlInfo.FLIGHT_SQL_SERVER_TRANSACTION_TIMEOUT,
          SqlInfo.SQL_SUPPORTED_CONCURRENCIES_FOR_RESULT_SET_UNSPECIFIED,
          SqlInfo.SQL_SUPPORTED_CONCURRENCIES_FOR_RESULT_SET_FORWARD_ONLY,
          SqlInfo.SQL_SUPPORTED_CONCURRENCIES_FOR_RESULT_SET_SCROLL_SENSITIVE,
          SqlInfo.SQL_SUPPORTED_CONCURRENCIES_FOR_RESULT_SET_SCROLL_INSENSITIVE,
          SqlInfo.UNRECOGNIZED);

  private static final List<Integer> TOLD =
      Stream.of(SqlInfo.values())
          .filter(fact -> !UNTOLD.contains(fact))
          .map(SqlInfo::getNumber)
          .toList();

  private final SqlInfoBuilder facts = new SqlInfoBuilder();

  ServerInfo(FlightSettings settings) {
    describeServer(settings);
    describeNames();
    describeQueries();
    describeWhatIsAbsent();
    describeLimits(settings);
  }

  /**
   * Sends the facts that it has of those asked for, or all for an empty list, and ends the call.
   */
  void send(List<Integer> wanted, ServerStreamListener client) {
    List<Integer> known = wanted.isEmpty() ? TOLD : TOLD.stream().filter(wanted::contains).toList();
    if (!known.isEmpty()) {
      facts.send(known, client);
      return;
    }
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot none = VectorSchemaRoot.create(Schemas.GET_SQL_INFO_SCHEMA, allocator)) {
      client.start(none);
      client.completed();
    }
  }

  private void describeServer(FlightSettings settings) {
    facts
        .withFlightSqlServerName("hdstore")
        .withFlightSqlServerVersion(settings.version())
        .withFlightSqlServerArrowVersion(
            Objects.requireNonNullElse(
                FlightInfo.class.getPackage().getImplementationVersion(), ""))
        .withFlightSqlServerReadOnly(false)
        .withFlightSqlServerSql(true)
        .withFlightSqlServerSubstrait(false)
        .withFlightSqlServerCancel(true)
        .withFlightSqlServerBulkIngestion(true);
  }

  private void describeNames() {
    var anyCase = SqlSupportedCaseSensitivity.SQL_CASE_SENSITIVITY_CASE_INSENSITIVE;
    facts
        .withSqlIdentifierQuoteChar("\"")
        .withSqlIdentifierCase(anyCase)
        .withSqlQuotedIdentifierCase(anyCase)
        .withSqlSearchStringEscape("\\")
        .withSqlExtraNameCharacters("")
        .withSqlCatalogTerm("database")
        .withSqlSchemaTerm("schema")
        .withSqlProcedureTerm("procedure")
        .withSqlCatalogAtStart(true)
        .withSqlCatalogsSupportedActions()
        .withSqlSchemasSupportedActions()
        .withSqlKeywords(new String[] {"ASOF", "ILIKE", "LIMIT", "OFFSET", "QUALIFY"})
        .withSqlNumericFunctions(new String[] {"ABS", "CEIL", "FLOOR", "LN", "ROUND", "SQRT"})
        .withSqlStringFunctions(new String[] {"CONCAT", "LENGTH", "LOWER", "SUBSTRING", "UPPER"})
        .withSqlDatetimeFunctions(new String[] {"DATE_TRUNC", "NOW", "TIME_BUCKET", "TO_TIMESTAMP"})
        .withSqlSystemFunctions(new String[] {"IFNULL"});
  }

  private void describeQueries() {
    facts
        .withSqlAllTablesAreSelectable(true)
        .withSqlNullOrdering(SqlNullOrdering.SQL_NULLS_SORTED_AT_END)
        .withSqlNullPlusNullIsNull(true)
        .withSqlSupportsColumnAliasing(true)
        .withSqlSupportsTableCorrelationNames(true)
        .withSqlSupportsDifferentTableCorrelationNames(false)
        .withSqlSupportsExpressionsInOrderBy(true)
        .withSqlSupportsOrderByUnrelated(true)
        .withSqlSupportsLikeEscapeClause(true)
        .withSqlSupportsNonNullableColumns(true)
        .withSqlCorrelatedSubqueriesSupported(true)
        .withSqlSupportedGrammar(SupportedSqlGrammar.SQL_MINIMUM_GRAMMAR)
        .withSqlAnsi92SupportedLevel()
        .withSqlSupportedGroupBy(
            SqlSupportedGroupBy.SQL_GROUP_BY_UNRELATED,
            SqlSupportedGroupBy.SQL_GROUP_BY_BEYOND_SELECT)
        .withSqlSubQueriesSupported(
            SqlSupportedSubqueries.SQL_SUBQUERIES_IN_COMPARISONS,
            SqlSupportedSubqueries.SQL_SUBQUERIES_IN_EXISTS,
            SqlSupportedSubqueries.SQL_SUBQUERIES_IN_INS,
            SqlSupportedSubqueries.SQL_SUBQUERIES_IN_QUANTIFIEDS)
        .withSqlSupportedUnions(SqlSupportedUnions.SQL_UNION, SqlSupportedUnions.SQL_UNION_ALL)
        .withSqlOuterJoinSupportLevel(SqlOuterJoinsSupportLevel.SQL_FULL_OUTER_JOINS)
        .withSqlSupportedResultSetTypes(SqlSupportedResultSetType.SQL_RESULT_SET_TYPE_FORWARD_ONLY);
  }

  private void describeWhatIsAbsent() {
    facts
        .withFlightSqlServerTransaction(SqlSupportedTransaction.SQL_SUPPORTED_TRANSACTION_NONE)
        .withFlightSqlServerBulkIngestionTransaction(false)
        .withSqlTransactionsSupported(false)
        .withSqlDefaultTransactionIsolation(0)
        .withSqlSupportedTransactionsIsolationLevels(
            SqlTransactionIsolationLevel.SQL_TRANSACTION_NONE)
        .withSqlDataDefinitionCausesTransactionCommit(false)
        .withSqlDataDefinitionsInTransactionsIgnored(false)
        .withSqlSavepointsSupported(false)
        .withSqlDdlCatalog(false)
        .withSqlDdlSchema(false)
        .withSqlDdlTable(false)
        .withSqlSupportsConvert(Map.of())
        .withSqlSupportsIntegrityEnhancementFacility(false)
        .withSqlSupportedPositionedCommands()
        .withSqlSelectForUpdateSupported(false)
        .withSqlStoredProceduresSupported(false)
        .withSqlStoredFunctionsUsingCallSyntaxSupported(false)
        .withSqlBatchUpdatesSupported(false)
        .withSqlNamedParametersSupported(false)
        .withSqlLocatorsUpdateCopy(false);
  }

  private void describeLimits(FlightSettings settings) {
    facts
        .withSqlMaxConnections(settings.maxConnections())
        .withSqlMaxColumnsInTable(Schema.MAX_FIELDS)
        .withSqlMaxRowSizeIncludesBlobs(false)
        .withSqlMaxBinaryLiteralLength(0)
        .withSqlMaxCharLiteralLength(0)
        .withSqlMaxColumnNameLength(0)
        .withSqlMaxColumnsInGroupBy(0)
        .withSqlMaxColumnsInIndex(0)
        .withSqlMaxColumnsInOrderBy(0)
        .withSqlMaxColumnsInSelect(0)
        .withSqlMaxCursorNameLength(0)
        .withSqlMaxIndexLength(0)
        .withSqlDbSchemaNameLength(0)
        .withSqlMaxProcedureNameLength(0)
        .withSqlMaxCatalogNameLength(0)
        .withSqlMaxRowSize(0)
        .withSqlMaxStatementLength(0)
        .withSqlMaxStatements(0)
        .withSqlMaxTableNameLength(0)
        .withSqlMaxTablesInSelect(0)
        .withSqlMaxUsernameLength(0);
  }
}
