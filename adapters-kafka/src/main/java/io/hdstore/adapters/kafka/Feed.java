package io.hdstore.adapters.kafka;

/** A topic, and the dataset that its messages go to. */
public record Feed(String topic, MessageFormat format, String dataset) {}
