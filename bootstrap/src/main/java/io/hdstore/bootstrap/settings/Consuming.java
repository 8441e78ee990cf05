package io.hdstore.bootstrap.settings;

import io.hdstore.adapters.kafka.ClientProperties;
import io.hdstore.adapters.kafka.Feed;
import io.hdstore.adapters.kafka.KafkaSettings;
import io.hdstore.adapters.kafka.MessageFormat;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.flow.FlowField;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the settings of the Kafka input. */
final class Consuming {
  static final String TOPICS = "HD_KAFKA_TOPICS";
  static final String BROKERS = "HD_KAFKA_BROKERS";
  private static final String GROUP = "HD_KAFKA_GROUP";
  private static final String DEAD_LETTERS = "HD_KAFKA_DEAD_LETTER_TOPIC";
  private static final String PROPERTIES = "HD_KAFKA_PROPERTIES_FILE";
  private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._-]{1,249}");
  private static final Pattern BROKER =
      Pattern.compile("(\\w+://)?(\\[[^\\]]+]|[\\w.-]+):\\d{1,5}");

  private Consuming() {}

  static KafkaSettings read(Variables variables) {
    require(variables, TOPICS, "what to read, such as flows:goflow2-protobuf");
    require(variables, BROKERS, "HOST:PORT of one or more brokers, separated by commas");
    // With a default, two stores on one Kafka would each get a part of the messages.
    String group = require(variables, GROUP, "a name that only this store or cluster uses");
    List<String> brokers = variables.list(BROKERS);
    if (!brokers.stream().allMatch(BROKER.asMatchPredicate())) {
      throw variables.bad(BROKERS, "HOST:PORT of one or more brokers, separated by commas");
    }
    List<Feed> feeds = variables.list(TOPICS).stream().map(text -> feed(text, variables)).toList();
    Set<String> topics = feeds.stream().map(Feed::topic).collect(Collectors.toSet());
    if (topics.size() < feeds.size()) {
      throw variables.bad(TOPICS, "a list that names each topic once");
    }
    String deadLetters = variables.text(DEAD_LETTERS).orElse(group + ".dead-letters");
    if (!TOPIC.matcher(deadLetters).matches() || topics.contains(deadLetters)) {
      throw HdException.invalid(
          "Cannot send bad messages to \"%s\". Set %s to the name of a topic that is not read"
              .formatted(deadLetters, DEAD_LETTERS));
    }
    long buffer = variables.megabytes("HD_KAFKA_BUFFER_MB", Runtime.getRuntime().maxMemory() / 8);
    try {
      var clients = new ClientProperties(String.join(",", brokers), group, properties(variables));
      return new KafkaSettings(feeds, deadLetters, clients, buffer);
    } catch (IllegalArgumentException unusable) {
      throw HdException.invalid("Cannot use " + PROPERTIES + ": " + unusable.getMessage());
    }
  }

  private static Feed feed(String text, Variables variables) {
    String[] parts = text.split(":", -1);
    List<MessageFormat> formats = List.of(MessageFormat.values());
    List<String> labels = formats.stream().map(MessageFormat::label).toList();
    if (parts.length < 2
        || parts.length > 3
        || !TOPIC.matcher(parts[0]).matches()
        || !labels.contains(parts[1])) {
      throw variables.bad(
          TOPICS,
          "TOPIC:FORMAT or TOPIC:FORMAT:DATASET, separated by commas, where FORMAT is one of "
              + String.join(", ", labels));
    }
    MessageFormat format = formats.get(labels.indexOf(parts[1]));
    String dataset =
        parts.length == 3 ? parts[2] : format.holdsFlows() ? FlowDatasets.FLOWS.id() : parts[0];
    // Making any schema checks its ID.
    return new Feed(parts[0], format, FlowField.schema(dataset).id());
  }

  private static Map<String, String> properties(Variables variables) {
    Properties properties = new Properties();
    variables
        .text(PROPERTIES)
        .ifPresent(
            file -> {
              try {
                // A byte order mark would hide the first property, which may be the one that asks
                // for TLS.
                properties.load(
                    new StringReader(Files.readString(Path.of(file)).replaceFirst("^\ufeff", "")));
              } catch (IOException unreadable) {
                throw variables.bad(PROPERTIES, "a file of UTF-8 text that can be read");
              }
            });
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, properties::getProperty));
  }

  private static String require(Variables variables, String name, String content) {
    return variables
        .text(name)
        .filter(text -> !text.isBlank())
        .orElseThrow(
            () ->
                HdException.invalid(
                    "Cannot read Kafka without %s. Set it to %s".formatted(name, content)));
  }
}
