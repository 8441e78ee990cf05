package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.BIGINT;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.BOOLEAN;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.INTEGER;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.VARCHAR;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.chess.Move;
import io.hdstore.domain.chess.Position;
import io.hdstore.domain.chess.Square;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The functions of chess moves and positions, which DuckDB sees as text. */
final class ChessFunctions {
  private ChessFunctions() {}

  static void register(long connection) {
    Map.of(
            "fen_turn", ofPosition(VARCHAR, position -> Value.of(position.turn())),
            "fen_castling", ofPosition(VARCHAR, position -> Value.of(position.castling())),
            "fen_en_passant", ofPosition(VARCHAR, position -> Value.of(position.enPassant())),
            "fen_halfmove", ofPosition(INTEGER, position -> Value.of(position.halfMoves())),
            "fen_fullmove", ofPosition(INTEGER, position -> Value.of(position.fullMoves())),
            "fen_piece_count", ofPosition(INTEGER, position -> Value.of(position.pieceCount())),
            "fen_piece", ofPiece(VARCHAR, Value::of),
            "fen_occupied", ofPiece(BOOLEAN, piece -> Value.of(!piece.isEmpty())),
            "san_code",
                function(List.of(VARCHAR), BIGINT, values -> parse(Notated.CHESS_MOVE, values[0])),
            "san_text", function(List.of(BIGINT), VARCHAR, values -> move(values[0])))
        .forEach((name, function) -> function.registerAs(name, connection));
  }

  private static JavaFunction ofPosition(NativeType result, Function<Position, Value> body) {
    return function(List.of(VARCHAR), result, values -> body.apply(position(values[0])));
  }

  private static JavaFunction ofPiece(NativeType result, Function<String, Value> body) {
    return function(
        List.of(VARCHAR, VARCHAR),
        result,
        values -> body.apply(position(values[0]).piece(square(values[1]))));
  }

  private static JavaFunction function(
      List<NativeType> arguments, NativeType result, Function<Value[], Value> body) {
    return new JavaFunction(arguments, result, () -> body);
  }

  private static Position position(Value text) {
    return new Position(((Value.Bytes) parse(Notated.CHESS_FEN, text)).bytes());
  }

  private static Value parse(Notated type, Value text) {
    Value stored = type.parse(text.toString());
    if (stored == null) {
      throw rejected(text, type.description());
    }
    return stored;
  }

  private static int square(Value name) {
    int square = Square.of(name.toString());
    if (square < 0) {
      throw rejected(name, "a square from a1 to h8");
    }
    return square;
  }

  private static Value move(Value number) {
    long code = ((Value.Whole) number).low();
    if (!Move.isCode(code)) {
      throw rejected(number, "the code of a move");
    }
    return Value.of(Move.text(code));
  }

  private static HdException rejected(Value value, String expected) {
    return new HdException(
        ErrorCode.EVALUATION_FAILED, Refusal.quote(value.toString()) + " is not " + expected);
  }
}
