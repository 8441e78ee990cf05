package io.hdstore.bootstrap.command;

import io.hdstore.application.load.Literals;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.CommandOption;

/** Reads options whose values are those of a dataset's field. */
final class TimeOptions {
  private TimeOptions() {}

  /** The stored times from one option's up to the other's. Either may be left out. */
  static Range window(
      Invocation invocation, Schema dataset, CommandOption from, CommandOption before) {
    Field time = dataset.timeField();
    if (invocation.option(from).isEmpty() && invocation.option(before).isEmpty()) {
      return new Range(null, false, null, false);
    }
    if (time == null) {
      throw new UsageException(dataset.id() + " has no time index");
    }
    Range window =
        new Range(value(invocation, from, time), true, value(invocation, before, time), false);
    if (window.isEmpty()) {
      throw new UsageException(
          "--%s must be earlier than --%s".formatted(from.longName(), before.longName()));
    }
    return window;
  }

  static @Nullable Value value(Invocation invocation, CommandOption option, Field field) {
    try {
      return invocation.option(option).map(text -> Literals.read(field, text)).orElse(null);
    } catch (IllegalArgumentException misfit) {
      throw new UsageException("--" + option.longName() + ": " + misfit.getMessage());
    }
  }
}
