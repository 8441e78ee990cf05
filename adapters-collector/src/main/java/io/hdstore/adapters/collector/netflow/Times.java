package io.hdstore.adapters.collector.netflow;

import static io.hdstore.adapters.collector.netflow.Element.DURATION_MICROSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.DURATION_MILLISECONDS;
import static io.hdstore.adapters.collector.netflow.Element.END_DELTA_MICROSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.END_MICROSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.END_MILLISECONDS;
import static io.hdstore.adapters.collector.netflow.Element.END_NANOSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.END_SECONDS;
import static io.hdstore.adapters.collector.netflow.Element.END_UPTIME;
import static io.hdstore.adapters.collector.netflow.Element.OBSERVATION_MICROSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.OBSERVATION_MILLISECONDS;
import static io.hdstore.adapters.collector.netflow.Element.OBSERVATION_NANOSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.OBSERVATION_SECONDS;
import static io.hdstore.adapters.collector.netflow.Element.START_DELTA_MICROSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.START_MICROSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.START_MILLISECONDS;
import static io.hdstore.adapters.collector.netflow.Element.START_NANOSECONDS;
import static io.hdstore.adapters.collector.netflow.Element.START_SECONDS;
import static io.hdstore.adapters.collector.netflow.Element.START_UPTIME;
import static io.hdstore.adapters.collector.netflow.Element.SYSTEM_INIT_MILLISECONDS;

import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowField;
import org.jspecify.annotations.Nullable;

/** Works out when flows began and how long they lasted, from whichever times a template has. */
final class Times {
  /** No flow begins after its arrival, but clocks differ a little. */
  private static final long MAX_AHEAD_MS = 5 * 60_000;

  private static final long ABSENT = Long.MIN_VALUE;
  private static final long NTP_SECONDS_AT_1970 = 2_208_988_800L;

  private final @Nullable Spot start;
  private final @Nullable Spot end;
  private final @Nullable Spot duration;
  private final @Nullable Spot boot;
  private final @Nullable Spot latestUptime;

  Times(Layout layout) {
    start =
        layout.number(
            START_MILLISECONDS,
            START_MICROSECONDS,
            START_NANOSECONDS,
            START_SECONDS,
            START_DELTA_MICROSECONDS,
            START_UPTIME);
    end =
        layout.number(
            END_MILLISECONDS,
            END_MICROSECONDS,
            END_NANOSECONDS,
            END_SECONDS,
            END_DELTA_MICROSECONDS,
            END_UPTIME,
            OBSERVATION_MILLISECONDS,
            OBSERVATION_MICROSECONDS,
            OBSERVATION_NANOSECONDS,
            OBSERVATION_SECONDS);
    duration = layout.number(DURATION_MILLISECONDS, DURATION_MICROSECONDS);
    boot = layout.number(SYSTEM_INIT_MILLISECONDS);
    latestUptime = layout.number(END_UPTIME, START_UPTIME);
  }

  /**
   * @param bootMs when the exporter started, if its options said so, and otherwise 0
   * @param maxAgeMs how long before its arrival a flow may have ended
   * @return how many flows had an absurd time
   */
  int decode(
      Records records, Header header, long bootMs, long maxAgeMs, FlowBuffer flows, int first) {
    long[] starts = flows.column(FlowField.START_MS).claim(first, first + records.count());
    long[] durations = flows.column(FlowField.DURATION_MS).claim(first, first + records.count());
    long now = header.receivedMs();
    int absurd = 0;
    for (int record = 0; record < records.count(); record++) {
      long uptime = uptime(records, record, header, bootMs);
      long began = time(start, records, record, header.exportMs(), uptime);
      long ended = time(end, records, record, header.exportMs(), uptime);
      long lasted = began == ABSENT || ended == ABSENT ? stated(records, record) : ended - began;
      lasted = lasted >>> Integer.SIZE == 0 ? lasted : 0;
      if (began == ABSENT) {
        began = ended == ABSENT ? now : ended - lasted;
      }
      if (began + lasted < now - maxAgeMs || began > now + MAX_AHEAD_MS) {
        began = now;
        absurd++;
      }
      starts[first + record] = began;
      durations[first + record] = lasted;
    }
    return absurd;
  }

  /** The uptime at the export. With no boot time, the flow is taken to have ended just then. */
  private long uptime(Records records, int record, Header header, long bootMs) {
    if (header.uptimeMs() != Header.NO_UPTIME || latestUptime == null) {
      return header.uptimeMs();
    }
    long booted = boot == null ? bootMs : boot.read(records, record);
    return booted == 0 ? latestUptime.read(records, record) : header.exportMs() - booted;
  }

  private long stated(Records records, int record) {
    if (duration == null) {
      return 0;
    }
    return duration.read(records, record)
        / (duration.element() == DURATION_MICROSECONDS ? 1000 : 1);
  }

  private static long time(
      @Nullable Spot spot, Records records, int record, long exportMs, long uptime) {
    if (spot == null) {
      return ABSENT;
    }
    long value = spot.read(records, record);
    int element = spot.element();
    if (element == START_UPTIME || element == END_UPTIME) {
      // Uptimes wrap after 49.7 days, and may run a little ahead of the header's.
      return exportMs - (int) (uptime - value);
    }
    if (element == START_DELTA_MICROSECONDS || element == END_DELTA_MICROSECONDS) {
      return exportMs - value / 1000;
    }
    return value == 0 ? ABSENT : absolute(element, value);
  }

  private static long absolute(int element, long value) {
    return switch (element) {
      case START_MILLISECONDS, END_MILLISECONDS, OBSERVATION_MILLISECONDS -> value;
      case START_SECONDS, END_SECONDS, OBSERVATION_SECONDS -> value * 1000;
      default -> {
        // NTP's seconds wrap in 2036, and its fraction may fall just short of a whole microsecond.
        long seconds = ((value >>> 32) - NTP_SECONDS_AT_1970) & 0xffff_ffffL;
        long micros = ((value & 0xffff_ffffL) * 1_000_000 + (1L << 31)) >>> 32;
        yield seconds * 1000 + micros / 1000;
      }
    };
  }
}
