package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Field;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.sql.connector.expressions.Expression;

/**
 * Tests of an address's or a label's text that the stored value can decide. Only those let hdstore
 * use its indexes.
 */
final class TextTests {
  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
  private static final Pattern IPV4 = Pattern.compile("(" + OCTET + "\\.){3}" + OCTET);
  private static final Pattern IPV4_PREFIX = Pattern.compile("(" + OCTET + "\\.){1,3}");
  private static final Pattern IPV6_LETTERS = Pattern.compile("([0-9a-f]*:){2,7}[0-9a-f]*");

  private TextTests() {}

  /**
   * @param test what follows the operand, such as {@code IN ('a', 'b')}
   */
  static String equality(Term operand, List<Expression> values, String test, boolean findsEqual) {
    Field field = operand.field();
    boolean address = field != null && field.form() == Field.Form.ADDRESS;
    if ((address && all(values, IPV4.asMatchPredicate()))
        || (field != null && all(values, field.labels()::contains))) {
      return operand.stored() + test;
    }
    // IPv6 has many spellings, and in Spark only hdstore's own is equal.
    return address && findsEqual && all(values, TextTests::isAddress)
        ? operand.stored() + test + " AND " + operand.sql() + test
        : operand.sql() + test;
  }

  /** A prefix of whole octets, such as {@code 10.7.}, as a network. */
  static Optional<String> network(Term operand, Expression start) {
    String prefix = Literals.text(start);
    if (operand.field() == null
        || operand.field().form() != Field.Form.ADDRESS
        || prefix == null
        || !IPV4_PREFIX.matcher(prefix).matches()) {
      return Optional.empty();
    }
    int octets = (int) prefix.chars().filter(letter -> letter == '.').count();
    return Optional.of(
        "in_network(%s, '%s%s0/%s')"
            .formatted(operand.stored(), prefix, "0.".repeat(3 - octets), 8 * octets));
  }

  private static boolean isAddress(String text) {
    try {
      return IPV4.matcher(text).matches()
          || (IPV6_LETTERS.matcher(text).matches()
              && new URI("//[" + text + "]").getHost() != null);
    } catch (URISyntaxException noAddress) {
      return false;
    }
  }

  private static boolean all(List<Expression> values, Predicate<String> test) {
    return values.stream().map(Literals::text).allMatch(text -> text != null && test.test(text));
  }
}
