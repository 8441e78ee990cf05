package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A feed of the service, as a worker reads it. */
record PipedFeed(int position, Message.Table table, Function<Message, Message> service)
    implements Feed {
  private static final AtomicLong LAST_READING = new AtomicLong();

  @Override
  public List<ResultColumn> columns() {
    return table.columns();
  }

  @Override
  public long rowBound() {
    return table.rowBound();
  }

  @Override
  public RowStream open(List<Integer> wanted) {
    Message.Pull pull = new Message.Pull(LAST_READING.incrementAndGet(), position, wanted);
    return new RowStream() {
      private boolean ended;

      @Override
      public synchronized @Nullable Rows next() {
        Rows rows = ended ? null : service.apply(pull).as(Message.Given.class).rows();
        ended = rows == null;
        return rows;
      }

      @Override
      public synchronized void close() {
        if (!ended) {
          ended = true;
          service.apply(new Message.Drop(pull.reading())).as(Message.Done.class);
        }
      }
    };
  }
}
