package io.hdstore.adapters.collector.netflow;

/**
 * Some records of equal length.
 *
 * @param source the bytes that fields of variable length refer to
 */
record Records(byte[] data, int start, int stride, int count, byte[] source) {
  Records slice(int from, int size) {
    return size == count ? this : new Records(data, start + from * stride, stride, size, source);
  }
}
