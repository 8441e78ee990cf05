package io.hdstore.sdk.query;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Another scan, whose streams are read through a function. */
record PassedScan(PreparedScan source, Function<RowStream, @Nullable Rows> reader)
    implements PreparedScan {
  @Override
  public long rowBound() {
    return source.rowBound();
  }

  @Override
  public ScanStats stats() {
    return source.stats();
  }

  @Override
  public RowStream open() {
    RowStream stream = source.open();
    return new RowStream() {
      @Override
      public @Nullable Rows next() {
        return reader.apply(stream);
      }

      @Override
      public void close() {
        stream.close();
      }
    };
  }
}
