package io.hdstore.bootstrap.command;

import io.hdstore.application.load.Loader;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.interchange.answer.TerminalText;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a load's progress on a terminal, and ends the load when a stop is requested. */
final class LoadProgress implements Loader.Progress, AutoCloseable {
  private static final int WIDTH = 79;
  private static final int NAME_WIDTH = 20;

  private final Stop stop;
  private final @Nullable ProgressBar bar;

  /**
   * @param name null to show nothing
   */
  LoadProgress(@Nullable String name, Streams streams, Stop stop) {
    this.stop = stop;
    this.bar =
        name != null && streams.errIsTerminal() ? bar(TerminalText.escape(name), streams) : null;
  }

  @Override
  public void advanced(long records, double fraction) {
    stop.check();
    if (bar != null) {
      bar.stepTo((long) (100 * Math.max(fraction, 0)));
      bar.setExtraMessage(WholeNumbers.show(records));
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }

  private static ProgressBar bar(String name, Streams streams) {
    return new ProgressBarBuilder()
        .setTaskName(name.substring(Math.max(0, name.length() - NAME_WIDTH)))
        .setInitialMax(100)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(100)
        .hideEta()
        .clearDisplayOnFinish()
        .setConsumer(
            new ConsoleProgressBarConsumer(streams.err(), Math.min(WIDTH, streams.width() - 1)) {
              @Override
              public void close() {
                // The bar has been cleared, so the usual line end would leave an empty line.
              }
            })
        .build();
  }
}
