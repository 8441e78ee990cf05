package io.hdstore.domain.chess;

import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A position in Forsyth-Edwards Notation, packed. The notation is checked, and not whether a game
 * could reach the position.
 *
 * <pre>
 * bytes 0-31 four bits for each square, 0 if it is empty    32 KQkq in bits 0-3, Black's turn in bit 4
 *         33 the en passant square, or 0              34-35 the half-move clock    36-37 the move
 * </pre>
 */
public final class Position {
  public static final int LENGTH = 38;
  public static final int FLAGS = 32;
  public static final int BLACK_TO_MOVE = 0x10;

  private static final int EN_PASSANT = 33;
  private static final int HALF_MOVES = 34;
  private static final int FULL_MOVES = 36;
  private static final String PIECES = " PNBRQKpnbrqk???";
  private static final String CASTLING = "KQkq";
  private static final Pattern NOTATION =
      Pattern.compile(
          "([1-8PNBRQKpnbrqk/]{15,71}) ([wb]) ([-KQkq]{1,4}) (-|[a-h][36]) ([0-9]{1,5})"
              + " ([0-9]{1,5})");

  private final ByteBuffer packed;

  /** Reads {@link #LENGTH} bytes. */
  public Position(byte[] packed) {
    this.packed = ByteBuffer.wrap(packed);
  }

  /** Null unless the text is a position in the one spelling that the notation allows. */
  public static @Nullable Position parse(String text) {
    Matcher parts = NOTATION.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    byte[] bytes = new byte[LENGTH];
    String board = parts.group(1).replace("/", "");
    // The notation goes from a8 to h1.
    for (int i = 0, place = 0; i < board.length() && place < 64; i++) {
      int piece = Math.max(0, PIECES.indexOf(board.charAt(i)));
      int square = place ^ 56;
      bytes[byteOf(square)] |= (byte) ((piece * 0x11) & maskOf(square));
      place += piece == 0 ? board.charAt(i) - '0' : 1;
    }
    int flags = parts.group(2).equals("b") ? BLACK_TO_MOVE : 0;
    for (int right = 0; right < CASTLING.length(); right++) {
      flags |= parts.group(3).indexOf(CASTLING.charAt(right)) < 0 ? 0 : 1 << right;
    }
    Position position = new Position(bytes);
    position
        .packed
        .put(FLAGS, (byte) flags)
        .put(EN_PASSANT, (byte) Math.max(0, Square.of(parts.group(4))));
    position.packed.putShort(HALF_MOVES, (short) Integer.parseInt(parts.group(5)));
    position.packed.putShort(FULL_MOVES, (short) Integer.parseInt(parts.group(6)));
    return position.toString().equals(text) ? position : null;
  }

  /** Which byte holds a square. */
  public static int byteOf(int square) {
    return square / 2;
  }

  /** The bits of that byte that hold it. */
  public static int maskOf(int square) {
    return square % 2 == 0 ? 0x0f : 0xf0;
  }

  public byte[] bytes() {
    return packed.array();
  }

  /** The piece's letter, a capital for White, or nothing for an empty square. */
  public String piece(int square) {
    int piece = (packed.get(byteOf(square)) & maskOf(square)) >> (4 * (square % 2));
    return piece == 0 ? "" : PIECES.substring(piece, piece + 1);
  }

  public long pieceCount() {
    return IntStream.range(0, 64).filter(square -> !piece(square).isEmpty()).count();
  }

  public String turn() {
    return (packed.get(FLAGS) & BLACK_TO_MOVE) == 0 ? "w" : "b";
  }

  public String castling() {
    StringBuilder rights = new StringBuilder();
    for (int right = 0; right < CASTLING.length(); right++) {
      if ((packed.get(FLAGS) & (1 << right)) != 0) {
        rights.append(CASTLING.charAt(right));
      }
    }
    return rights.isEmpty() ? "-" : rights.toString();
  }

  public String enPassant() {
    return packed.get(EN_PASSANT) == 0 ? "-" : Square.name(packed.get(EN_PASSANT));
  }

  public long halfMoves() {
    return Short.toUnsignedLong(packed.getShort(HALF_MOVES));
  }

  public long fullMoves() {
    return Short.toUnsignedLong(packed.getShort(FULL_MOVES));
  }

  @Override
  public String toString() {
    StringBuilder board = new StringBuilder();
    int empty = 0;
    for (int place = 0; place < 64; place++) {
      String piece = piece(place ^ 56);
      boolean endsRank = place % 8 == 7;
      empty += piece.isEmpty() ? 1 : 0;
      if (empty > 0 && (endsRank || !piece.isEmpty())) {
        board.append(empty);
        empty = 0;
      }
      board.append(piece).append(endsRank && place < 63 ? "/" : "");
    }
    return String.join(
        " ", board, turn(), castling(), enPassant(), halfMoves() + " " + fullMoves());
  }
}
