package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.FileReader;
import io.hdstore.application.load.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Reads files from the local disk. */
public final class LocalFileReader implements FileReader, AutoCloseable {
  @Override
  public List<Path> filesIn(List<Path> paths) {
    return paths;
  }

  @Override
  public String fingerprint(Path file, Executor executor) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String version(Path file) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Source open(Path file, String name, @Nullable FileFormat format) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
