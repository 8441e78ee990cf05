package io.hdstore.adapters.fhdwp.frame;

import java.util.List;

/** What a frame is for. Its code is its number on the wire. */
public enum FrameType {
  HELLO(1),
  WELCOME(2),
  PING(3),
  ERROR(4),
  CREDIT(5),
  COLUMNS(16),
  RECORDS(17),
  ARROW(18),
  END_OF_BATCH(19),
  BEGIN(32),
  ASK_RECEIPT(33),
  BAD_BATCH(34),
  RECEIPT(35),
  OPEN(48),
  STATISTICS(49),
  CLOSE(50);

  private static final List<FrameType> ALL = List.of(values());

  final int code;

  FrameType(int code) {
    this.code = code;
  }

  static FrameType of(int code) {
    for (FrameType type : ALL) {
      if (type.code == code) {
        return type;
      }
    }
    throw Frame.malformed("no frame has the type " + code);
  }
}
