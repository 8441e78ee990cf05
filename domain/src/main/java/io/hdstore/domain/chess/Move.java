package io.hdstore.domain.chess;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A move in Standard Algebraic Notation, and its code. It has no position, so it is the notation
 * that is checked and not the move's legality.
 *
 * <pre>
 * bits 0-5 the target square     6-8 the piece, or castling    9-12 the file it leaves, from 1
 *    13-16 the rank, from 1       17 a capture                18-20 the promotion    21-22 + or #
 * </pre>
 */
public final class Move {
  private static final List<String> PIECES = List.of("", "N", "B", "R", "Q", "K", "O-O", "O-O-O");
  private static final int FIRST_CASTLING = 6;
  private static final List<String> CHECKS = List.of("", "+", "#", "?");
  private static final Pattern NOTATION =
      Pattern.compile(
          "(?:(?<castling>O-O(?:-O)?)|(?<piece>[NBRQK]?)(?<file>[a-h]?)(?<rank>[1-8]?)(?<capture>x?)"
              + "(?<target>[a-h][1-8])(?:=(?<promotion>[NBRQ]))?)(?<check>[+#]?)");

  private Move() {}

  /** The move's code, or -1 if the text is no move. */
  public static long code(String text) {
    Matcher parts = NOTATION.matcher(text);
    if (!parts.matches()) {
      return -1;
    }
    long check = (long) CHECKS.indexOf(parts.group("check")) << 21;
    if (parts.group("castling") != null) {
      return check | ((long) PIECES.indexOf(parts.group("castling")) << 6);
    }
    int target = Square.of(parts.group("target"));
    long piece = PIECES.indexOf(parts.group("piece"));
    long file = ordinal(parts.group("file"), 'a');
    long rank = ordinal(parts.group("rank"), '1');
    long capture = parts.group("capture").length();
    long promotion = PIECES.indexOf(Objects.requireNonNullElse(parts.group("promotion"), ""));
    boolean pawn = piece == 0;
    if ((promotion > 0) != (pawn && (target < 8 || target >= 56))
        || (pawn && (rank > 0 || (file > 0) != (capture > 0)))) {
      return -1;
    }
    return check
        | (promotion << 18)
        | (capture << 17)
        | (rank << 13)
        | (file << 9)
        | (piece << 6)
        | target;
  }

  public static boolean isCode(long code) {
    return code >= 0 && code(text(code)) == code;
  }

  /** The notation of a code. */
  public static String text(long code) {
    int piece = bits(code, 6, 3);
    StringBuilder text = new StringBuilder(PIECES.get(piece));
    if (piece < FIRST_CASTLING) {
      text.append(letter(bits(code, 9, 4), 'a')).append(letter(bits(code, 13, 4), '1'));
      text.append("x".repeat(bits(code, 17, 1))).append(Square.name(bits(code, 0, 6)));
      if (bits(code, 18, 3) > 0) {
        text.append('=').append(PIECES.get(bits(code, 18, 3)));
      }
    }
    return text.append(CHECKS.get(bits(code, 21, 2))).toString();
  }

  private static int ordinal(String letter, char first) {
    return letter.isEmpty() ? 0 : letter.charAt(0) - first + 1;
  }

  private static String letter(int ordinal, char first) {
    return ordinal == 0 ? "" : Character.toString(first + ordinal - 1);
  }

  private static int bits(long code, int first, int count) {
    return (int) (code >> first) & ((1 << count) - 1);
  }
}
