package io.hdstore.bootstrap.settings;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Range;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Environment variables as typed values. An empty one counts as not set. */
public record Variables(Map<String, String> values) {
  private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[^\\]]+]|[^:\\s]*):)?(\\d{1,5})");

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

  /** The items of a value, which commas separate. */
  List<String> list(String name) {
    return text(name).stream()
        .flatMap(text -> Stream.of(text.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  List<Range> networks(String name) {
    return list(name).stream()
        .map(
            network ->
                Addresses.parseNetwork(network)
                    .orElseThrow(() -> bad(name, "addresses or networks, separated by commas")))
        .toList();
  }

  /** Reads where to listen, from the variable's value or a part of it. */
  InetSocketAddress address(String name, String text) {
    Matcher parts = ADDRESS.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw bad(name, "HOST:PORT, or :PORT for loopback, with a port from 0 to 65535");
    }
    String host = Objects.requireNonNullElse(parts.group(1), "");
    var address =
        new InetSocketAddress(
            host.isEmpty() ? "127.0.0.1" : host, Integer.parseInt(parts.group(2)));
    if (address.isUnresolved()) {
      throw bad(name, "an address or a name of this machine");
    }
    return address;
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
