package io.hdstore.adapters.web.graphql.generic;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Makes GraphQL names of any names. Each depends on its own name alone, so no later dataset or
 * field changes it, and no two names share one: a character that cannot stay becomes {@code _x2d_},
 * with its code point in hexadecimal.
 */
final class Names {
  private static final Set<String> NO_FIELD = Set.of("and", "or", "not", "true", "false", "null");
  private static final Set<String> NO_DATASET = Set.of(GenericSchema.DATASETS, "_");

  /** What GraphQL forbids, and an underscore that would pass for the start of an escape. */
  private static final Pattern UNFIT = Pattern.compile("[^A-Za-z0-9_]|_(?=x[0-9a-f]+[^A-Za-z0-9])");

  private Names() {}

  static String of(Field field) {
    return escape(field.name(), NO_FIELD);
  }

  static String of(Schema dataset) {
    return escape(dataset.id(), NO_DATASET);
  }

  /** Neither a role nor a shared type's name holds an underscore, so types cannot clash. */
  static String type(Schema dataset, String role) {
    return of(dataset) + "_" + role;
  }

  private static String escape(String name, Set<String> reserved) {
    String fit = fit(name);
    if (reserved.contains(name) || fit.startsWith("__") || Character.isDigit(fit.charAt(0))) {
      return code(name) + fit(name.substring(1));
    }
    return fit;
  }

  private static String fit(String text) {
    return UNFIT.matcher(text).replaceAll(match -> code(match.group()));
  }

  private static String code(String text) {
    return "_x" + Integer.toHexString(text.codePointAt(0)) + "_";
  }
}
