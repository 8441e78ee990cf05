package io.hdstore.adapters.collector.datagram;

/**
 * A datagram as it arrived. Its array is used again for the next one.
 *
 * @param data has {@link Wire#SLACK} bytes after the {@code length}
 * @param port the port that it came from
 */
public record Datagram(byte[] data, int length, int port, long receivedMs) {}
