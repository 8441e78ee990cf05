package io.hdstore.application.load;

/** The formats that can be loaded. Each may be gzipped. */
public enum FileFormat {
  CSV,
  TSV,
  JSONL,
  PARQUET,
  ARROW
}
