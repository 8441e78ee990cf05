package io.hdstore.adapters.pgwire;

import io.hdstore.adapters.pgwire.DoorCommand.Direction;
import io.hdstore.application.sql.Token;
import io.hdstore.application.sql.Words;
import java.util.regex.Pattern;

/** Reads {@code DECLARE}, {@code FETCH} and {@code MOVE}, after their first word. */
final class CursorSyntax {
  private static final Pattern COUNT = Pattern.compile("[0-9]{1,18}");

  private CursorSyntax() {}

  static DoorCommand declare(Words words) {
    String name = words.name();
    boolean binary = false;
    while (!words.accept("CURSOR")) {
      if (words.accept("BINARY")) {
        binary = true;
      } else if (words.accept("SCROLL")) {
        throw onlyForward();
      } else if (!words.accept("NO", "SCROLL")
          && !words.accept("INSENSITIVE")
          && !words.accept("ASENSITIVE")) {
        throw words.unexpected();
      }
    }
    boolean held = !words.accept("WITHOUT", "HOLD") && words.accept("WITH", "HOLD");
    words.expect("FOR");
    if (words.peek() == null) {
      throw words.unexpected();
    }
    return new DoorCommand.Declare(name, binary, held, words.rest());
  }

  static DoorCommand fetch(Words words, boolean wantsRows) {
    Direction direction = Direction.FORWARD;
    long count = 1;
    boolean onlyNameIsLeft = words.peek(1) == null;
    if (onlyNameIsLeft || words.accept("NEXT")) {
      direction = Direction.RELATIVE;
    } else if (words.accept("PRIOR") || words.accept("BACKWARD") || words.accept("LAST")) {
      throw onlyForward();
    } else if (words.accept("FIRST")) {
      direction = Direction.ABSOLUTE;
    } else if (words.accept("ABSOLUTE")) {
      direction = Direction.ABSOLUTE;
      count = count(words);
    } else if (words.accept("RELATIVE")) {
      direction = Direction.RELATIVE;
      count = count(words);
    } else {
      words.accept("FORWARD");
      count = words.accept("ALL") ? Long.MAX_VALUE : count(words);
    }
    if (!words.accept("FROM")) {
      words.accept("IN");
    }
    return words.finished(new DoorCommand.Fetch(words.name(), direction, count, wantsRows));
  }

  static WireError onlyForward() {
    return new WireError(
        WireError.NOT_SUPPORTED,
        "A cursor only moves forward, as its rows are made when they are read");
  }

  /** One, unless a number comes next. */
  private static long count(Words words) {
    if (words.accept("-")) {
      throw onlyForward();
    }
    words.accept("+");
    Token next = words.peek();
    return next != null && COUNT.matcher(next.text()).matches()
        ? Long.parseLong(words.next().text())
        : 1;
  }
}
