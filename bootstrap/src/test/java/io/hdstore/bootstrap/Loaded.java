package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A service that tests load text into, and ask questions of. */
final class Loaded implements AutoCloseable {
  private final Path folder;
  private final Product product;

  Loaded(Path folder, String... settings) throws IOException {
    this.folder = folder;
    this.product = new Product(folder.resolve("data"), settings);
  }

  Web api() {
    return product.api();
  }

  Proxy proxy() {
    return product.core().proxy();
  }

  Outcome tryLoad(String dataset, String content, Object... options) throws IOException {
    Path file = Files.writeString(folder.resolve(dataset + ".txt"), content);
    Stream<Object> command = Stream.of("load", dataset, file, "--url", api().url());
    return Outcome.of(Stream.concat(command, Stream.of(options)).toArray());
  }

  void load(String dataset, String content, Object... options) throws IOException {
    Outcome outcome = tryLoad(dataset, content, options);
    assertThat(outcome.status()).as(outcome.err()).isZero();
  }

  void load(Schema dataset, String content) throws IOException {
    Path schema = Files.writeString(folder.resolve("schema.json"), SchemaJson.write(dataset));
    load(dataset.id(), content, "--schema", schema);
  }

  /** The rows as CSV, which must be the same without pushdown. */
  List<String> rows(String sql) throws Exception {
    List<String> rows = lines(sql, "text/csv");
    assertThat(lines("SET hd_pushdown = off; " + sql, "text/csv"))
        .as("without pushdown: %s", sql)
        .isEqualTo(rows);
    return rows.subList(1, rows.size());
  }

  String plan(String sql) throws Exception {
    return String.join("\n", lines("EXPLAIN ANALYZE " + sql, "text/plain"));
  }

  String error(String sql) throws Exception {
    return Web.json(api().query(sql)).at("/error/message").asString();
  }

  @Override
  public void close() {
    product.close();
  }

  private List<String> lines(String sql, String format) throws Exception {
    var response = api().query(sql, "Accept", format);
    assertThat(response.statusCode()).as("%s: %s", sql, response.body()).isEqualTo(200);
    return response.body().lines().toList();
  }
}
