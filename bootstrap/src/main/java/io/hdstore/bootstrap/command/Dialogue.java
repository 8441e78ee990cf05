package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Entry;
import io.hdstore.bootstrap.console.LineEditor;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console at a terminal: it reads and runs entries until the user leaves. */
final class Dialogue {
  private final ConsoleSession session;
  private final Streams streams;
  private final Stop stop;
  private volatile @Nullable Stop running;
  private volatile List<Schema> datasets = List.of();

  Dialogue(ConsoleSession session, Streams streams, Stop stop) {
    this.session = session;
    this.streams = streams;
    this.stop = stop;
  }

  void run(Path history) throws IOException {
    try (var editor = new LineEditor(session.vocabulary(), this::datasets, this::interrupt)) {
      streams.tell("hdstore " + Service.version() + " on " + session.place());
      streams.tell("End SQL with a semicolon. Type help for commands, or exit.");
      try {
        editor.keepHistoryIn(history);
      } catch (IOException e) {
        streams.notice("The history will not be saved, because " + history + " cannot be written");
      }
      while (!session.hasEnded()) {
        Optional<String> text = stop.unlessRequested(editor::read);
        if (text.isEmpty()) {
          return;
        }
        runAll(session.split(text.get()), editor);
        datasets = List.of();
        stop.check();
      }
    }
  }

  /** A failure or Ctrl-C drops the entries that were pasted after it. */
  private void runAll(List<Entry> entries, LineEditor editor) {
    try (Stop all = stop.child()) {
      running = all;
      for (Entry entry : entries) {
        try (Stop turn = all.child()) {
          if (session.run(entry, editor, turn) != 0 || session.hasEnded()) {
            return;
          }
        }
      }
    }
  }

  private void interrupt() {
    Stop turn = running;
    if (turn != null) {
      streams.err().println(); // The terminal has echoed "^C".
      turn.interrupt();
    }
  }

  private List<Schema> datasets() {
    if (datasets.isEmpty()) {
      datasets = session.datasetsIfQuick();
    }
    return datasets;
  }
}
