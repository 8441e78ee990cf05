package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the parameters of a Bind message as the session takes them: a type and a text. */
final class Parameters {
  private static final int DECIMAL_DIGITS = 38;
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("\\s*+[-+]?+(?=\\.?[0-9])0*+([0-9]*+)(?:\\.([0-9]*+))?\\s*+");

  private Parameters() {}

  static List<Parameter> read(Message bind, Prepared statement) {
    Formats formats = Formats.read(bind);
    int count = bind.count();
    formats.checkCovers(count, "parameters");
    if (count < statement.declaredCount()) {
      throw WireError.protocol(
          "Bind gives "
              + count
              + " parameters, and the statement has "
              + statement.declaredCount());
    }
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int length = bind.int32();
      int oid = statement.declaredOid(i);
      if (length == -1) {
        parameters.add(new Parameter(PgType.sqlTypeOf(oid), null));
      } else if (formats.isBinary(i)) {
        int sentOid = statement.parameterOid(i);
        String text = BinaryParameters.text(sentOid, bind.bytes(length), i + 1);
        parameters.add(typed(sentOid == PgType.TEXT.oid() ? oid : sentOid, text));
      } else {
        parameters.add(typed(oid, Message.decode(bind.bytes(length))));
      }
    }
    return parameters;
  }

  private static Parameter typed(int oid, String text) {
    if (oid == PgType.NUMERIC.oid()) {
      return new Parameter(numericType(text), plain(text));
    }
    if (oid == PgType.INET.oid() && text.indexOf('/') >= 0) {
      return new Parameter(PgType.TEXT.sqlType(), text);
    }
    SqlType type = PgType.sqlTypeOf(oid);
    if (type != null && PgType.withOid(oid) == PgType.NUMERIC) {
      return new Parameter(SqlType.listOf(numericType(text.split("[{},]"))), text);
    }
    return new Parameter(type, text);
  }

  /**
   * A numeric has any scale and ours have a fixed one, so the values choose it. As for a literal,
   * what no decimal holds is a double.
   */
  private static SqlType numericType(String... values) {
    int whole = 0;
    int scale = 0;
    for (String value : values) {
      Matcher number = PLAIN_NUMBER.matcher(plain(value.replace("\"", "").strip()));
      if (number.matches()) {
        whole = Math.max(whole, number.group(1).length());
        scale = Math.max(scale, number.group(2) == null ? 0 : number.group(2).length());
      } else if (!value.isBlank() && !value.strip().equalsIgnoreCase("NULL")) {
        return PgType.FLOAT8.sqlType();
      }
    }
    if (scale == 0) {
      return PgType.NUMERIC.sqlType();
    }
    return whole + scale <= DECIMAL_DIGITS
        ? SqlType.decimal(whole + scale, scale)
        : PgType.FLOAT8.sqlType();
  }

  /** Spells out a small exponent, as in the {@code 1E-7} that drivers send. */
  private static String plain(String number) {
    return number.matches("[-+]?[0-9]{1,40}(\\.[0-9]{0,40})?[eE][-+]?[0-9]{1,2}")
        ? new BigDecimal(number).toPlainString()
        : number;
  }
}
