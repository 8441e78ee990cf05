package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Wire;

/** Where an element lies in each record. */
record Spot(int element, int offset, int width) {
  long read(Records records, int record) {
    return Wire.number(records.data(), at(records, record), width);
  }

  int at(Records records, int record) {
    return records.start() + record * records.stride() + offset;
  }

  boolean isZero(Records records, int record) {
    int at = at(records, record);
    return width == 16
        ? (Wire.number(records.data(), at, 8) | Wire.number(records.data(), at + 8, 8)) == 0
        : read(records, record) == 0;
  }
}
