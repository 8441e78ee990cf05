package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments of one call of a {@link Routine}, as text. */
record Call(Catalog catalog, List<@Nullable String> arguments) {

  int size() {
    return arguments.size();
  }

  /** An argument that is known not to be null. */
  String text(int index) {
    return Objects.requireNonNull(arguments.get(index));
  }

  long number(int index) {
    try {
      return Long.parseLong(text(index).strip());
    } catch (NumberFormatException malformed) {
      throw new HdException(
          ErrorCode.EVALUATION_FAILED, "\"" + text(index) + "\" is not a whole number", malformed);
    }
  }

  /** False if the call has no such argument. */
  boolean flag(int index) {
    return index < size()
        && Set.of("t", "true", "on", "yes", "1").contains(Nodes.lower(text(index)));
  }

  /** The relation with this ID or name. */
  Optional<Relation> relation(int index) {
    return Optional.ofNullable(
        catalog.relations().get(Reference.REGCLASS.require(catalog, text(index))));
  }
}
