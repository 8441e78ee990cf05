package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The program of a {@link Worker}. It ends as soon as the service does, and closes its input. */
public final class WorkerMain {
  /** Memory cannot be filled faster than some megabytes in this time. */
  private static final Duration WATCH_PERIOD = Duration.ofMillis(5);

  /** The rows of a vector are sent in pieces of about this size, to spare the service's heap. */
  private static final long PIECE_BYTES = 1 << 20;

  private static final MethodHandle EXIT =
      NativeLibrary.system("_exit", FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));

  private final Pipe pipe =
      new Pipe(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
  private final BlockingQueue<Message> orders = new LinkedBlockingQueue<>();
  private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
  private final Object asking = new Object();
  private final Deque<Rows> unsent = new ArrayDeque<>();
  private final Thread watch = Thread.ofPlatform().name("watch").unstarted(this::watchMemory);
  private long bytesAtStart;
  private volatile long mostBytes = Long.MAX_VALUE;
  private long budget;
  private String spillDirectory = "";
  private @Nullable Instance instance;
  private @Nullable LocalRun run;
  private QueryLifecycle lifecycle = new QueryLifecycle();

  private WorkerMain() {}

  public static void main(String[] arguments) {
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          System.getLogger(WorkerMain.class.getName())
              .log(System.Logger.Level.ERROR, "A worker for SQL failed", failure);
          exit(1);
        });
    ProcessMemory.volunteer();
    new WorkerMain().serve();
  }

  private void serve() {
    // This does the work of a first statement, while the service may still find another worker.
    try (Instance first = new Instance(64 << 20, null, Loans::apply)) {
      first.heldBytes();
    }
    bytesAtStart = heldBytes();
    watch.start();
    // DuckDB's binder recurses on the stack of the thread that calls it.
    Thread.ofPlatform().name("statement").stackSize(16 << 20).start(this::obeyAll);
    send(new Message.Done());
    try {
      while (true) {
        Message message = pipe.receive();
        switch (message) {
          case Message.Prepare _, Message.Fetch _, Message.Close _ -> orders.add(message);
          default -> answers.add(message);
        }
      }
    } catch (IOException serviceEnded) {
      exit(0);
    }
  }

  private void obeyAll() {
    while (true) {
      Message reply;
      try {
        reply = obey(take(orders));
      } catch (RuntimeException failure) {
        reply = Message.Failed.of(failure);
      }
      send(reply);
    }
  }

  private Message obey(Message order) {
    if (order instanceof Message.Prepare prepare) {
      return new Message.Bound(prepare(prepare));
    }
    if (order instanceof Message.Fetch) {
      return new Message.Given(nextPiece());
    }
    if (run != null) {
      run.close();
    }
    run = null;
    unsent.clear();
    mostBytes = Long.MAX_VALUE;
    return new Message.Done();
  }

  private Run.Binding prepare(Message.Prepare order) {
    mostBytes = bytesAtStart + Worker.allowance(order.budget());
    LockSupport.unpark(watch);
    if (order.budget() != budget || !order.spillDirectory().equals(spillDirectory)) {
      dropInstance();
      budget = order.budget();
      spillDirectory = order.spillDirectory();
    }
    if (instance == null) {
      instance =
          new Instance(
              budget, spillDirectory.isEmpty() ? null : Path.of(spillDirectory), this::applyLent);
    }
    lifecycle = new QueryLifecycle();
    run =
        new LocalRun(
            instance,
            healthy -> {
              if (!healthy) {
                dropInstance();
              }
            });
    List<PipedFeed> feeds =
        IntStream.range(0, order.feeds().size())
            .mapToObj(i -> new PipedFeed(i, order.feeds().get(i), this::ask))
            .toList();
    return run.prepare(order.sql(), feeds, ZoneId.of(order.zone()));
  }

  private void dropInstance() {
    if (instance != null) {
      instance.close();
    }
    instance = null;
  }

  private @Nullable Rows nextPiece() {
    Rows rows = unsent.isEmpty() ? Objects.requireNonNull(run).next(lifecycle) : unsent.pop();
    while (rows != null && rows.size() > 1 && rows.bytes() > PIECE_BYTES) {
      unsent.push(rows.slice(rows.size() / 2, rows.size()));
      rows = rows.slice(0, rows.size() / 2);
    }
    // The service copies a row several times on its way out.
    if (rows != null && rows.bytes() > Math.max(PIECE_BYTES, budget / 8)) {
      throw new HdException(
          ErrorCode.OUT_OF_MEMORY,
          "A row of the result is larger than an eighth of the query's memory budget");
    }
    return rows;
  }

  private Column applyLent(Rows arguments) {
    Loans.checkSize(arguments.bytes());
    Message.Given given = ask(new Message.Apply(arguments)).as(Message.Given.class);
    return Objects.requireNonNull(given.rows()).column(0);
  }

  private Message ask(Message question) {
    synchronized (asking) {
      send(question);
      return take(answers);
    }
  }

  private void send(Message message) {
    synchronized (pipe) {
      try {
        pipe.send(message);
      } catch (IOException serviceEnded) {
        exit(0);
      }
    }
  }

  /** It is done here, as a pause of the service's collector must not give a statement time. */
  private void watchMemory() {
    while (true) {
      if (mostBytes == Long.MAX_VALUE) {
        LockSupport.park();
      }
      LockSupport.parkNanos(WATCH_PERIOD.toNanos());
      if (heldBytes() > mostBytes) {
        exit(Worker.OUT_OF_MEMORY);
      }
    }
  }

  /** Even to halt, the JVM would first give DuckDB's threads a third of a second. */
  private static void exit(int status) {
    try {
      EXIT.invokeExact(status);
    } catch (Throwable failure) {
      throw NativeLibrary.unchecked(failure);
    }
  }

  private static long heldBytes() {
    return ProcessMemory.of(ProcessHandle.current().pid());
  }

  private static Message take(BlockingQueue<Message> queue) {
    try {
      return queue.take();
    } catch (InterruptedException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }
}
