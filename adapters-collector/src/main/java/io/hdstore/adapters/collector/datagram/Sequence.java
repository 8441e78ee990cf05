package io.hdstore.adapters.collector.datagram;

/**
 * Follows the 32-bit sequence numbers of one stream. A gap is pending until it is settled, so that
 * a datagram that was only overtaken is no loss.
 */
public final class Sequence {
  /** A longer jump is an exporter that started again. */
  private static final int MAX_JUMP = 1 << 28;

  private final boolean countsRecords;
  private boolean begun;
  private boolean isKnown;
  private boolean countsAhead;
  private int last;
  private int lastCount;
  private int lastOptional;
  private boolean wasBehind;
  private int afterBehind;
  private long gaps;
  private long lost;

  /**
   * @param countsRecords whether the numbers count records, and not datagrams
   */
  public Sequence(boolean countsRecords) {
    this.countsRecords = countsRecords;
  }

  /**
   * @param count what the datagram adds to the number
   * @param optional what only some exporters add too: its options records
   * @return whether a gap is pending
   */
  public boolean next(int number, int count, int optional) {
    int step = number - last;
    int missing = step - lastCount - lastOptional;
    // softflowd's IPFIX numbers a message by its last record, and not by its first.
    boolean fitsAhead = countsRecords && count > 0 && step == count;
    if (!begun) {
      countsAhead = fitsAhead;
    } else if (!isKnown || (missing <= 0 && missing >= -lastOptional)) {
      countsAhead &= fitsAhead;
    } else if (fitsAhead && (countsAhead || missing < 0)) {
      countsAhead = true;
    } else if (missing > 0 && missing < MAX_JUMP) {
      gaps++;
      lost += countsAhead && step > count ? step - count : missing;
    } else if (missing < 0 && missing > -MAX_JUMP && keepsPlace(number, count + optional)) {
      return lost > 0;
    }
    begun = true;
    isKnown = true;
    wasBehind = false;
    last = number;
    lastCount = count;
    lastOptional = optional;
    return lost > 0;
  }

  /** Whether a datagram with this number would follow the last with nothing between. */
  public boolean expects(int number) {
    int beyond = number - last - lastCount;
    return isKnown && lastCount > 0 && (beyond == 0 || beyond == lastOptional);
  }

  /** The last datagram held records that could not be counted. */
  public void loseTrack() {
    begun = true;
    isKnown = false;
  }

  public boolean countsRecords() {
    return countsRecords;
  }

  /** Tells the pending gaps and how much they lost, and forgets them. */
  public void settle(Losses losses) {
    if (lost > 0) {
      losses.add(gaps, lost);
    }
    gaps = 0;
    lost = 0;
  }

  /** Hears of losses. */
  public interface Losses {
    void add(long gaps, long lost);
  }

  /** An earlier number fills a gap or repeats. Two in a row that fill none are a new start. */
  private boolean keepsPlace(int number, int count) {
    if (lost > 0) {
      lost = Math.max(0, lost - count);
      gaps = Math.min(gaps, lost);
      return true;
    }
    boolean restarted = wasBehind && number == afterBehind;
    wasBehind = true;
    afterBehind = number + count;
    return !restarted;
  }
}
