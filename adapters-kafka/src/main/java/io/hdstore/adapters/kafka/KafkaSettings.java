package io.hdstore.adapters.kafka;

import java.util.List;

/**
 * @param bufferBytes memory for messages that are not yet written, over all feeds
 */
public record KafkaSettings(
    List<Feed> feeds, String deadLetterTopic, ClientProperties clients, long bufferBytes) {}
