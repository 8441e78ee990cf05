package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.hdstore.application.load.FileLoader;
import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A loader over real files and an in-memory proxy. The dataset is always "d". */
abstract class LoadFixture {
  private static final LocalFileReader FILES = new LocalFileReader();

  @TempDir Path folder;
  final MemoryProxy proxy = new MemoryProxy();
  final Loader loader = new FileLoader(proxy, FILES, ForkJoinPool.commonPool());

  @AfterEach
  void everyWriteIsClosed() {
    assertThat(proxy.openDrafts).isEmpty();
  }

  /**
   * A schema such as "t timestamp, port uint16?", where ? is nullable and the first is the time.
   */
  static Schema schema(String text) {
    List<Field> fields = new ArrayList<>();
    for (String field : text.split(", ", -1)) {
      String[] parts = field.split(" ", -1);
      ValueType type = ValueType.named(parts[1].replace("?", "")).orElseThrow();
      fields.add(new Field(fields.size(), parts[0], type, field.endsWith("?")));
    }
    return Schema.byTime("d", fields, fields.getFirst());
  }

  static String describe(Schema schema) {
    return schema.fields().stream()
        .map(field -> field.name() + " " + field.type().label() + (field.nullable() ? "?" : ""))
        .collect(Collectors.joining(", "));
  }

  Path file(String name, String content) {
    try {
      return Files.writeString(folder.resolve(name), content);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Path csv(String content) {
    return file("f.csv", content);
  }

  static Loader.Request request(Path file, Schema schema, String timeField, Loader.Repeat repeat) {
    return new Loader.Request(
        "d", file, file.getFileName().toString(), null, schema, timeField, repeat);
  }

  Loader.Outcome load(Loader.Request request) {
    return loader.load(Identity.LOCAL, request, (_, _) -> {});
  }

  Loader.Outcome load(Path file, Schema schema) {
    return load(request(file, schema, null, new Loader.Repeat.ByContent()));
  }

  /** The inferred schema. */
  String infer(Path file) {
    return describe(load(file, null).schema());
  }

  List<String> records() {
    return proxy.records("d");
  }

  /** The message of a load that must fail and leave no dataset behind. */
  String refusal(Path file, Schema schema) {
    HdException failure = assertThrows(HdException.class, () -> load(file, schema));
    assertThat(proxy.datasets(Identity.LOCAL)).isEmpty();
    return failure.getMessage();
  }

  /** What the one record's column "v" becomes in a field of this type, or else the refusal. */
  String valueOrRefusal(Path file, String type) {
    try {
      load(file, schema("t timestamp, v " + type + "?"));
      return records().getFirst().substring("1|".length());
    } catch (HdException refused) {
      return refused.getMessage();
    }
  }
}
