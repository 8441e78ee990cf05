package io.hdstore.bootstrap.command;

import io.hdstore.application.load.Literals;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.CommandOption;

/** Reads options whose values are those of a dataset's field. */
final class TimeOptions {
  private static final Pattern DATE_AS_NUMBER =
      Pattern.compile("\\s*(199|20\\d)\\d([01]\\d([0-3]\\d([0-2]\\d{3})?)?)?\\s*");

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
        new Range(end(invocation, from, time), true, end(invocation, before, time), false);
    if (window.isEmpty()) {
      throw new UsageException(
          "--%s must be earlier than --%s".formatted(from.longName(), before.longName()));
    }
    return window;
  }

  /** Whoever writes 2027 or 20270105 means a date, and as seconds it would take in every record. */
  private static @Nullable Value end(Invocation invocation, CommandOption option, Field time) {
    if (time.type() == ValueType.TIMESTAMP
        && invocation.option(option).filter(DATE_AS_NUMBER.asMatchPredicate()).isPresent()) {
      throw invocation.bad(option, "a time such as 2024-01-31 or '2024-01-31 13:45'");
    }
    return value(invocation, option, time);
  }

  static @Nullable Value value(Invocation invocation, CommandOption option, Field field) {
    try {
      return invocation.option(option).map(text -> Literals.read(field, text)).orElse(null);
    } catch (IllegalArgumentException misfit) {
      throw new UsageException("--" + option.longName() + ": " + misfit.getMessage());
    }
  }
}
