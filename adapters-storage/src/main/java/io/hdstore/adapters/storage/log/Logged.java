package io.hdstore.adapters.storage.log;

/**
 * A record that is durable in the log.
 *
 * @param logNumber the file that holds it
 * @param bytes its length there
 */
public record Logged(long logNumber, long bytes, LogRecord write) {}
