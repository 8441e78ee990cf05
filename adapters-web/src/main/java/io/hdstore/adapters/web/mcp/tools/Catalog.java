package io.hdstore.adapters.web.mcp.tools;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** What the tools are called, what they take and what they give. */
public record Catalog(String instructions, List<Definition> tools) {
  /** A tool, with its JSON Schemas. */
  public record Definition(
      String name,
      String title,
      String description,
      Map<String, Object> input,
      Map<String, Object> output) {}

  private record File(
      Map<String, Object> arguments,
      Map<String, Object> output,
      String instructions,
      List<Entry> tools) {}

  private record Entry(
      String name,
      String title,
      String description,
      List<String> required,
      List<String> optional) {}

  public static Catalog read() {
    File file;
    try (InputStream in = Catalog.class.getResourceAsStream("tools.json")) {
      file = JsonMapper.shared().readValue(in, File.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Catalog(
        file.instructions, file.tools.stream().map(entry -> define(entry, file)).toList());
  }

  private static Definition define(Entry tool, File file) {
    Map<String, Object> properties = new LinkedHashMap<>();
    Stream.concat(tool.required.stream(), tool.optional.stream())
        .forEach(name -> properties.put(name, requireNonNull(file.arguments.get(name))));
    Map<String, Object> input = new LinkedHashMap<>();
    input.put("type", "object");
    input.put("properties", properties);
    input.put("required", tool.required);
    input.put("additionalProperties", false);
    return new Definition(tool.name, tool.title, tool.description, input, file.output);
  }
}
