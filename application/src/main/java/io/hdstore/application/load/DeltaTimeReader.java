package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.DeltaTime;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads a delta-compressed time whole: as a date, or as a number in the field's unit. */
final class DeltaTimeReader implements ValueReader {
  private final DeltaTime.Unit unit;
  private final Conventions conventions;
  private final Notation notation;
  private final WholeReader numbers;

  DeltaTimeReader(DeltaTime type, Cells cells, Conventions conventions) {
    this.unit = type.unit();
    this.conventions = conventions;
    this.notation = cells.notation();
    this.numbers = new WholeReader(type.storedType(), cells, conventions);
  }

  @Override
  public @Nullable Column asIs() {
    return numbers.asIs();
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    return numbers.addUsual(row, out);
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    DateText date = DateText.of(word);
    if (!date.isDate()) {
      numbers.addWord(word, row, out);
      return;
    }
    Instant time =
        conventions.time(
            date, notation instanceof Notation.Ticks ticks ? ticks.zoning() : date.zoning());
    long nanosPerTick = Epochs.NANOS_PER_SECOND / unit.perSecond();
    if (time.getNano() % nanosPerTick != 0) {
      throw new Misfit("it is no whole number of " + unit.label());
    }
    try {
      out.addLong(
          Math.addExact(
              Math.multiplyExact(time.getEpochSecond(), unit.perSecond()),
              time.getNano() / nanosPerTick));
    } catch (ArithmeticException tooFar) {
      throw new Misfit();
    }
  }
}
