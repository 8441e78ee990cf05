package io.hdstore.domain.flow;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The names of TCP's flags. */
public final class TcpFlags {
  /** The bits that have a name. */
  public static final int ALL = 0xff;

  private static final List<String> NAMES =
      List.of("FIN", "SYN", "RST", "PSH", "ACK", "URG", "ECE", "CWR");
  private static final String NONE = "NONE";
  private static final Pattern NAME = Pattern.compile("[^\\s,|+]+");

  /** Each combination, with its names as its label. */
  public static final Enumeration COMBINATIONS =
      new Enumeration(
          "tcp_flags",
          ValueType.UINT8,
          LongStream.rangeClosed(0, ALL)
              .boxed()
              .collect(Collectors.toMap(bits -> bits, TcpFlags::spell)),
          null);

  private TcpFlags() {}

  /** Such as {@code SYN,ACK}, from the lowest bit up. */
  public static String names(long bits) {
    return Objects.requireNonNull(COMBINATIONS.ownLabel(bits & ALL));
  }

  /**
   * The bits of names in any order and letter case.
   *
   * @throws HdException for a word that names no flag
   */
  public static int bits(String names) {
    int bits = 0;
    for (Matcher word = NAME.matcher(names.toUpperCase(Locale.ROOT)); word.find(); ) {
      int bit = NAMES.indexOf(word.group());
      if (bit < 0 && !word.group().equals(NONE)) {
        throw new HdException(
            ErrorCode.EVALUATION_FAILED,
            "\"" + word.group() + "\" is not a TCP flag. They are " + String.join(", ", NAMES));
      }
      bits |= bit < 0 ? 0 : 1 << bit;
    }
    return bits;
  }

  private static String spell(long bits) {
    return bits == 0
        ? NONE
        : IntStream.range(0, NAMES.size())
            .filter(bit -> (bits >> bit & 1) == 1)
            .mapToObj(NAMES::get)
            .collect(Collectors.joining(","));
  }
}
