package io.hdstore.adapters.duckdb.sql.postgres;

import static io.hdstore.adapters.duckdb.sql.postgres.Routine.NUMBER;
import static io.hdstore.adapters.duckdb.sql.postgres.Routine.OID;
import static io.hdstore.adapters.duckdb.sql.postgres.Routine.TEXT;
import static io.hdstore.adapters.duckdb.sql.postgres.Routine.TEXTS;
import static io.hdstore.adapters.duckdb.sql.postgres.Routine.TRUTH;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.application.sql.SessionState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's functions that ask about the server, the session or the catalog. */
final class Routines {
  /** The one that has an effect. */
  static final String SET_CONFIG = "set_config";

  /** DuckDB has a function of this name too, which only a statement about the catalog gives up. */
  static final Routine FORMAT = new Routine(TEXT, 1, 100, 1, Formatting::format);

  private static final Set<String> GRANTED = Set.of("select", "usage", "connect", "execute");
  private static final Map<String, Routine> BY_NAME = new HashMap<>();

  static {
    addSession();
    addDescriptions();
    addAbsences();
    addPrivileges();
    add("quote_ident", TEXT, 1, 1, call -> call.catalog().identifiers().quote(call.text(0)));
    add("quote_literal", TEXT, 1, 1, call -> Formatting.literal(call.text(0)));
    add("parse_ident", TEXTS, 1, 1, call -> Identifiers.parse(call.text(0)));
    for (Reference type : Reference.values()) {
      add(type.typeName(), OID, 1, 1, call -> type.require(call.catalog(), call.text(0)));
      add("to_" + type.typeName(), OID, 1, 1, call -> type.find(call.catalog(), call.text(0)));
      add(type.typeName() + "out", TEXT, 1, 1, call -> type.show(call.catalog(), call.number(0)));
    }
  }

  private Routines() {}

  static @Nullable Routine named(String name) {
    return BY_NAME.get(name);
  }

  private static void addSession() {
    add(
        "version",
        TEXT,
        0,
        0,
        call -> "PostgreSQL " + call.catalog().settings().get("server_version") + " (hdstore)");
    add("current_database current_catalog", TEXT, 0, 0, _ -> Tables.CATALOG);
    add("current_schema", TEXT, 0, 0, _ -> Tables.SCHEMA);
    add(
        "current_schemas",
        TEXTS,
        1,
        1,
        call ->
            call.flag(0)
                ? List.of(CatalogTable.PG_CATALOG, Tables.SCHEMA)
                : List.of(Tables.SCHEMA));
    add(
        "current_user current_role session_user user",
        TEXT,
        0,
        0,
        call -> call.catalog().session().user());
    add("pg_backend_pid", NUMBER, 0, 0, call -> call.catalog().session().number());
    add("current_setting", TEXT, 1, 2, Routines::setting);
    add(
        SET_CONFIG,
        TEXT,
        3,
        3,
        call -> call.catalog().session().set(call.text(0), call.text(1), call.flag(2)));
    add("pg_client_encoding getdatabaseencoding", TEXT, 0, 0, _ -> "UTF8");
    add("pg_encoding_to_char", TEXT, 1, 1, call -> call.number(0) == ServerRows.UTF8 ? "UTF8" : "");
    add(
        "pg_get_userbyid",
        TEXT,
        1,
        1,
        call ->
            Reference.REGROLE
                .plainName(call.catalog(), call.number(0))
                .orElse("unknown (OID=" + call.text(0) + ")"));
  }

  private static void addDescriptions() {
    BY_NAME.put("format_type", new Routine(TEXT, 2, 2, 1, Routines::formatType));
    add(
        "obj_description",
        TEXT,
        1,
        2,
        call -> call.size() == 1 || call.text(1).equals("pg_class") ? description(call, 0) : null);
    add("col_description", TEXT, 2, 2, call -> description(call, call.number(1)));
    add(
        "pg_table_is_visible",
        TRUTH,
        1,
        1,
        call -> call.relation(0).map(Relation::isVisible).orElse(null));
    add(
        "pg_relation_is_publishable",
        TRUTH,
        1,
        1,
        call -> call.relation(0).map(_ -> false).orElse(null));
    add(
        "pg_type_is_visible pg_function_is_visible pg_collation_is_visible pg_opclass_is_visible"
            + " pg_operator_is_visible pg_conversion_is_visible",
        TRUTH,
        1,
        1,
        _ -> true);
  }

  /** These ask about what a store does not have, such as an index, a default or a lock. */
  private static void addAbsences() {
    add(
        "pg_get_expr pg_get_indexdef pg_get_constraintdef pg_get_viewdef pg_get_ruledef"
            + " pg_get_triggerdef pg_get_partkeydef pg_get_partition_constraintdef"
            + " pg_get_serial_sequence pg_get_statisticsobjdef_columns pg_get_functiondef"
            + " pg_get_function_result pg_get_function_arguments"
            + " pg_get_function_identity_arguments shobj_description",
        TEXT,
        1,
        3,
        _ -> null);
    add(
        "pg_relation_size pg_table_size pg_total_relation_size pg_indexes_size pg_database_size"
            + " pg_tablespace_size"
            + " pg_stat_get_numscans",
        "BIGINT",
        1,
        2,
        _ -> null);
    add("pg_tablespace_location", TEXT, 1, 1, _ -> "");
    add("pg_advisory_unlock_all", TEXT, 0, 0, _ -> "");
    add("pg_is_in_recovery pg_is_other_temp_schema", TRUTH, 0, 1, _ -> false);
    add("pg_my_temp_schema", OID, 0, 0, _ -> 0);
    add("pg_relation_is_updatable", NUMBER, 2, 2, _ -> 0);
  }

  /** Whoever sees a dataset may read it, and nobody may change one. */
  private static void addPrivileges() {
    add(
        "has_table_privilege has_any_column_privilege",
        TRUTH,
        2,
        3,
        call -> call.relation(call.size() - 2).map(_ -> grants(call)).orElse(null));
    add(
        "has_column_privilege",
        TRUTH,
        3,
        4,
        call -> call.relation(call.size() - 3).map(_ -> grants(call)).orElse(null));
    add(
        "has_schema_privilege has_database_privilege has_function_privilege has_type_privilege"
            + " has_tablespace_privilege",
        TRUTH,
        2,
        3,
        Routines::grants);
    add("pg_has_role", TRUTH, 2, 3, Routines::hasRole);
  }

  private static boolean grants(Call call) {
    return Stream.of(Nodes.lower(call.text(call.size() - 1)).split(","))
        .map(String::strip)
        .anyMatch(GRANTED::contains);
  }

  /** A role is a member only of itself. */
  private static boolean hasRole(Call call) {
    Map<String, Long> roles = call.catalog().roles();
    Function<String, String> id = role -> Objects.toString(roles.get(role), role);
    String member = call.size() == 3 ? call.text(0) : call.catalog().session().user();
    return id.apply(member).equals(id.apply(call.text(call.size() - 2)));
  }

  private static @Nullable String setting(Call call) {
    for (Map.Entry<String, String> setting : call.catalog().settings().entrySet()) {
      if (setting.getKey().equalsIgnoreCase(call.text(0))) {
        return setting.getValue();
      }
    }
    if (call.flag(1)) {
      return null;
    }
    throw SessionState.noSetting(call.text(0));
  }

  private static String formatType(Call call) {
    long modifier = call.arguments().get(1) == null ? -1 : call.number(1);
    return Objects.requireNonNullElse(
        Types.format(call.number(0), modifier), call.number(0) == 0 ? "-" : "???");
  }

  private static @Nullable String description(Call call, long column) {
    return call.relation(0)
        .map(relation -> RelationRows.description(relation, column))
        .orElse(null);
  }

  private static void add(String names, String result, int least, int most, Routine.Body body) {
    Stream.of(names.split(" "))
        .forEach(name -> BY_NAME.put(name, new Routine(result, least, most, most, body)));
  }
}
