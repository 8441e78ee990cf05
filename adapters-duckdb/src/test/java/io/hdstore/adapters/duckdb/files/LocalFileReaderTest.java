package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.FileReader;

class LocalFileReaderTest extends FileReaderContract {
  private final LocalFileReader reader = new LocalFileReader();

  @Override
  FileReader reader() {
    return reader;
  }
}
