package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Java functions over text that a statement calls by a number, for as long as it runs. */
public final class Callbacks {
  /** It takes the number, and the arguments as a JSON array. */
  public static final String FUNCTION = "hd_callback";

  private static final JsonMapper JSON = new JsonMapper();

  /** It may be called from several threads, and rejects a value with an {@link HdException}. */
  public interface Body {
    @Nullable String apply(List<@Nullable String> arguments);
  }

  private Callbacks() {}

  /** The number by which the body can be called until the lifecycle ends. */
  public static long lend(Body body, QueryLifecycle lifecycle) {
    return Loans.lend(Kind.BYTES, array -> call(body, array), lifecycle);
  }

  private static @Nullable Value call(Body body, Value array) {
    List<@Nullable String> arguments = new ArrayList<>();
    JSON.readTree(array.toString())
        .forEach(item -> arguments.add(item.isNull() ? null : item.stringValue()));
    String result = body.apply(arguments);
    return result == null ? null : Value.of(result);
  }
}
