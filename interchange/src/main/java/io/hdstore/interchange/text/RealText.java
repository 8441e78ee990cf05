package io.hdstore.interchange.text;

/**
 * Floating-point numbers in the fewest digits that read back the same, laid out as PostgreSQL lays
 * them out: {@code 100}, {@code 0.25}, {@code 1e+15}, {@code NaN}, {@code -Infinity}.
 */
final class RealText {
  private final StringBuilder shortest = new StringBuilder();
  private final byte[] digits = new byte[32];
  private final boolean singlePrecision;

  RealText(boolean singlePrecision) {
    this.singlePrecision = singlePrecision;
  }

  void write(double value, OutputBuffer out) {
    if (!Double.isFinite(value)) {
      out.put(Double.toString(value));
      return;
    }
    if (Double.doubleToRawLongBits(value) < 0) {
      out.put('-');
    }
    shortest.setLength(0);
    if (value == 0) {
      out.put('0');
    } else if (singlePrecision) {
      layOut(shortest.append((float) Math.abs(value)), 6, out);
    } else {
      layOut(shortest.append(Math.abs(value)), 15, out);
    }
  }

  private void layOut(StringBuilder java, int mostPlainDigits, OutputBuffer out) {
    int mark = java.indexOf("E");
    int exponent = mark < 0 ? 0 : Integer.parseInt(java, mark + 1, java.length(), 10);
    exponent += java.indexOf(".") - 1;
    int count = 0;
    for (int i = 0, end = mark < 0 ? java.length() : mark; i < end; i++) {
      char next = java.charAt(i);
      if (next == '0' && count == 0) {
        exponent--;
      } else if (next != '.') {
        digits[count++] = (byte) next;
      }
    }
    while (digits[count - 1] == '0') {
      count--;
    }
    if (exponent >= -4 && exponent < mostPlainDigits) {
      writePlain(count, count - 1 - exponent, out);
    } else {
      writePlain(count, count - 1, out);
      out.put('e');
      out.put(exponent < 0 ? '-' : '+');
      WholeText.writePadded(Math.abs(exponent), 2, out);
    }
  }

  private void writePlain(int count, int scale, OutputBuffer out) {
    int start = out.size();
    out.put(digits, 0, count);
    if (scale > 0) {
      WholeText.placePoint(start, scale, out);
    } else {
      out.insert(out.size(), '0', -scale);
    }
  }
}
