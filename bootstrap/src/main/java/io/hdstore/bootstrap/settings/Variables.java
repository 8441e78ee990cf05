package io.hdstore.bootstrap.settings;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Environment variables as typed values. An empty one counts as not set. */
public record Variables(Map<String, String> values) {
  Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name)).filter(value -> !value.isEmpty());
  }

  long number(String name, long fallback, long min, long max) {
    return text(name)
        .map(
            value ->
                WholeNumbers.parse(value, min, max)
                    .orElseThrow(() -> bad(name, WholeNumbers.describe(min, max))))
        .orElse(fallback);
  }

  /** The bytes of a size that is given in MiB. */
  long megabytes(String name, long fallbackBytes) {
    return number(name, Math.max(1, fallbackBytes >> 20), 1, 1L << 30) << 20;
  }

  boolean enabled(String name) {
    return switch (text(name).orElse("true").toLowerCase(Locale.ROOT)) {
      case "true", "1", "yes", "on" -> true;
      case "false", "0", "no", "off" -> false;
      default -> throw bad(name, "true or false");
    };
  }

  /** The one line in the file that the variable names. */
  Optional<String> password(String name) {
    return text(name)
        .map(
            file -> {
              String password;
              try {
                password = Files.readString(Path.of(file)).replaceFirst("\\R+\\z", "");
              } catch (IOException e) {
                throw bad(name, "a text file that can be read");
              }
              if (password.isBlank() || password.chars().anyMatch(Character::isISOControl)) {
                throw bad(name, "a file that holds a password on one line");
              }
              return password;
            });
  }

  HdException bad(String name, String expected) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "Cannot use " + name + "=\"" + values.get(name) + "\": it must be " + expected);
  }
}
