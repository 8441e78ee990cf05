package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A file that a command names instead of sending it.
 *
 * @param stamp tells whether the path leads to the same file in the service, which may see another
 *     file system or have other rights
 */
record LocalFile(String path, String stamp) {
  static LocalFile of(Path file) throws IOException {
    Path real = file.toRealPath();
    BasicFileAttributes seen = Files.readAttributes(real, BasicFileAttributes.class);
    return new LocalFile(
        real.toString(),
        String.valueOf(Objects.requireNonNullElse(seen.fileKey(), seen.creationTime())));
  }

  static Optional<LocalFile> in(JsonNode order) {
    return Optional.ofNullable(Json.optionalText(order, "path"))
        .map(path -> new LocalFile(path, Json.text(order, "stamp")));
  }

  ObjectNode addTo(ObjectNode order) {
    return order.put("path", path).put("stamp", stamp);
  }

  /** The file, if this process can read the very one that the command saw. */
  Optional<Path> find() {
    try {
      return equals(of(Path.of(path)))
          ? Optional.of(Path.of(path)).filter(Files::isRegularFile).filter(Files::isReadable)
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
