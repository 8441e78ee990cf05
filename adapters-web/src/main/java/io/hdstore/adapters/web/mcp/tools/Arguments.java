package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.application.traffic.Condition;
import io.hdstore.application.traffic.Window;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A call's arguments, whose shape the tool's schema has checked. */
record Arguments(JsonNode given, Instant now) {
  boolean has(String name) {
    return given.has(name);
  }

  String text(String name) {
    return given.path(name).asString();
  }

  @Nullable String optionalText(String name) {
    return has(name) ? text(name) : null;
  }

  int number(String name, int otherwise) {
    return given.path(name).asInt(otherwise);
  }

  @Nullable Integer optionalNumber(String name) {
    return has(name) ? number(name, 0) : null;
  }

  List<String> texts(String name) {
    return given.path(name).valueStream().map(JsonNode::asString).toList();
  }

  boolean allowsFullScan() {
    return given.path("allow_full_scan").asBoolean(false);
  }

  boolean namesWindow() {
    return has("from") || has("to") || has("last");
  }

  /** The window that the call names, or else the default one. */
  Window window() {
    return Window.of(time("from"), time("to"), optionalNumber("last"), now);
  }

  List<Condition> conditions() {
    return given.path("where").valueStream().map(Arguments::condition).toList();
  }

  private @Nullable Instant time(String name) {
    try {
      return has(name) ? Window.time(text(name)) : null;
    } catch (DateTimeException e) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "\"%s\" must be a time such as 2026-09-06T02:00:00Z, or Unix seconds, and not %s"
              .formatted(name, given.path(name)),
          e);
    }
  }

  private static Condition condition(JsonNode filter) {
    List<@Nullable String> values = new ArrayList<>();
    filter.path("values").forEach(value -> values.add(value.isNull() ? null : value.asString()));
    String test = filter.path("test").asString("in").toUpperCase(Locale.ROOT);
    return new Condition(filter.path("field").asString(), Condition.Test.valueOf(test), values);
  }
}
