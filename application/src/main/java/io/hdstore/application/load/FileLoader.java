package io.hdstore.application.load;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;

/** Loads files through the proxy. */
public final class FileLoader implements Loader {
  private final FileReader files;

  public FileLoader(Proxy proxy, FileReader files, Executor executor) {
    this.files = files;
  }

  @Override
  public Outcome load(Identity identity, Request request, Progress progress) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Path> filesIn(List<Path> paths) {
    return files.filesIn(paths);
  }
}
