package io.hdstore.adapters.kafka;

import java.util.Locale;

/** What a topic's messages hold. */
public enum MessageFormat {
  JSON,
  ARROW,
  GOFLOW2_JSON,
  GOFLOW2_PROTOBUF;

  /** The name that users give. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean holdsFlows() {
    return this == GOFLOW2_JSON || this == GOFLOW2_PROTOBUF;
  }
}
